import { z } from 'zod';
import { countCells } from '../../../shared/examples';
import { BUDGETS, type Budget } from '../../../shared/models';
import { seededRandom } from '../../../shared/random';
import { meanAveragePrecision } from '../metrics/average-precision';

import { completenessOf, doubtNegatives } from '../training/missing-labels';
import { STREAM } from '../training/streams';
import { chooseCuts } from '../training/thresholds';
import { networksFor, partsFor, type Part } from './auto-plan';
import { aboveCuts, blendScorer, mix, packBlend, unpackBlend, type Blend } from './blend';
import { fmlg, fmlgSettings, type FmlgSettings } from './fmlg';
import type { Fit, FitJob, Kind, Logits } from './kind';
import { linear } from './linear';
import { phraseOf, weighNames, withNames } from './names';
import { FINE_TUNING_EPOCHS } from './neural-kind';

type AutoSettings = FmlgSettings & { budget: Budget };

/** The networks' share, most trusted first, and the ranking quality that another must gain over it. */
const SHARES = [0.5, 0.7, 0.3, 0];
const CLEAR_GAIN = 0.004;

async function fitNetworks(job: FitJob<AutoSettings>, parts: Part[], parent?: Blend): Promise<Fit[]> {
  const { settings, seed, checkpointFile } = job;
  const fits: Fit[] = [];
  for (const [place, part] of parts.entries()) {
    const began = performance.now();
    const toCome = parts.length - place - 1;
    fits.push(
      await fmlg.fit({
        ...job,
        ...part,
        settings: parent && settings.epochs === 'auto' ? { ...settings, epochs: FINE_TUNING_EPOCHS } : settings,
        seed: seed + place,
        checkpointFile: `${checkpointFile}.${place}`,
        parent: job.parent && { ...job.parent, ...parent!.networks[place]! },
        report: ({ fraction, secondsLeft, ...progress }) =>
          job.report({
            ...progress,
            fraction: progress.phase === 'learning' ? (place + fraction!) / parts.length : fraction,
            secondsLeft: secondsLeft && secondsLeft + toCome * (secondsLeft + (performance.now() - began) / 1000),
          }),
      }),
    );
  }
  return fits;
}

function chooseShare(
  examples: Fit['heldOut']['examples'],
  ofLinear: Logits,
  ofNetworks: Logits,
  labels: string[],
): number {
  const rated = SHARES.map((share) => ({
    share,
    quality: meanAveragePrecision(
      examples,
      mix(
        ofLinear,
        [ofNetworks],
        labels.map(() => share),
      ),
    ),
  }));
  return rated.reduce((best, next) => (next.quality > best.quality + CLEAR_GAIN ? next : best)).share;
}

/** The linear model first, which is usable at once, and then a blend of it with networks as far as they help. */
export const auto: Kind<AutoSettings> = {
  settings: fmlgSettings.extend({ budget: z.enum(BUDGETS) }),
  presets: {
    default: { budget: 'balanced', ...fmlg.presets.default, graphWidth: 24 },
    paper: { budget: 'balanced', ...fmlg.presets.paper },
  },
  calibrated: true,

  async fit(job) {
    const { settings, labels, train, valid } = job;
    const parent = job.parent && unpackBlend(job.parent);
    const counts = countCells(train.concat(valid), labels.length);
    /** The parent's value for each label that it has. */
    const inherited = <T>(own: T[], old?: ArrayLike<T>) =>
      own.map((value, label) => old?.[job.parent!.places[label]!] ?? value);

    const first = await linear.fit({
      ...job,
      settings: linear.presets.default,
      parent: job.parent && { ...job.parent, ...parent!.linear },
      report: (progress) => job.report({ ...progress, phase: 'firstModel' }),
    });
    if (!parent) await job.firstModel?.(first);
    const completeness = parent ? 1 : completenessOf(first.heldOut);
    const linearCuts = inherited(chooseCuts(first.heldOut, counts, completeness), parent?.linear.cuts);
    const margins = aboveCuts(first.heldOut.logits, linearCuts);
    const marginsOf = new Map(first.heldOut.examples.map(({ key }, i) => [key, margins[i]!]));

    const random = seededRandom(job.seed, STREAM.holdOut);
    const own = partsFor(parent ? 1 : networksFor(settings.budget, train.length + valid.length), job, random);
    const parts = parent?.networks.map(() => own[0]!) ?? own;
    const doubted = (examples: Part['train']) => (completeness < 1 ? doubtNegatives(examples, marginsOf) : examples);
    const fits = await fitNetworks(
      job,
      parts.map((part) => ({ ...part, train: doubted(part.train), whole: part.whole && doubted(part.whole) })),
      parent,
    );

    const judged = parent ? fits.slice(0, 1) : fits;
    const examples = judged.flatMap(({ heldOut }) => heldOut.examples);
    const logits = judged.flatMap(({ heldOut }) => heldOut.logits);
    const networkCuts = inherited(chooseCuts({ examples, logits }, counts, completeness), parent?.networks[0]?.cuts);
    const [ofLinear, ofNetworks] = [examples.map(({ key }) => marginsOf.get(key)!), aboveCuts(logits, networkCuts)];
    // A short fine-tuning does not teach a network a new tag, so the linear model speaks for it alone.
    const share = parent || fits.length === 0 ? 0 : chooseShare(examples, ofLinear, ofNetworks, labels);
    const shares = inherited(
      labels.map(() => share),
      parent?.shares,
    );
    const networks = shares.some(Boolean) ? fits.map((fit) => ({ ...fit, cuts: networkCuts })) : [];

    const heldOut =
      networks.length > 0 && examples.length > 0
        ? { examples, logits: mix(ofLinear, [ofNetworks], shares) }
        : { examples: first.heldOut.examples, logits: margins };

    const phrases = inherited(labels.map(phraseOf), parent?.phrases);
    const names = weighNames(first.heldOut.examples, phrases, completeness);
    const bonuses = inherited(names.bonuses, parent?.bonuses);
    const bonusOn = (article: number, label: number) =>
      parent ? bonuses[label]! : names.unseen(heldOut.examples[article]!, label);

    return {
      ...packBlend({ linear: { ...first, cuts: linearCuts }, networks, shares, phrases, bonuses }),
      heldOut: {
        ...heldOut,
        logits: withNames(
          heldOut.logits,
          heldOut.examples.map(({ tokens }) => tokens),
          phrases,
          bonusOn,
        ),
      },
      // Choosing thresholds a second time, on the networks' few held-out articles, scored worse.
      cuts: labels.map(() => 0),
      history: fits[0]?.history ?? [],
      completeness,
      notes:
        networks.length > 0
          ? [{ code: 'blended', values: { share: Math.round(100 * Math.max(...shares)) } }]
          : fits.length > 0
            ? [{ code: 'networkDidNotHelp' }]
            : [],
    };
  },

  load(parameters, settings) {
    const blend = unpackBlend(parameters);
    const networks = blend.networks.map((network) => fmlg.load(network, settings));
    return blendScorer(blend, linear.load(blend.linear, linear.presets.default), networks);
  },
};
