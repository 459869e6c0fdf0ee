import { z } from 'zod';
import { countCells } from '../../../shared/examples';
import type { Message } from '../../../shared/messages';
import { BUDGETS } from '../../../shared/models';
import { seededRandom } from '../../../shared/random';
import { completenessOf, doubtNegatives } from '../../ml/learn/missing-labels';
import { STREAM } from '../../ml/learn/streams';
import { chooseCuts } from '../../ml/learn/thresholds';
import { addMembers, type AutoSettings, type Blending } from './auto-members';
import { networksFor, partsFor, type Part } from './auto-plan';
import { aboveCuts, blendScorer, packBlend, unpackBlend, type Blend } from './blend';
import { fmlg, fmlgSettings } from '../kinds/fmlg';
import { invitations, loadGuest, type Invitation } from './guests';
import type { Fit, FitJob, Kind } from '../kinds/kind';
import { linear } from '../kinds/linear';
import { phraseOf, weighNames, withNames } from './names';

const asPercent = (shares: ArrayLike<number>) => Math.round(100 * Math.max(...Array.from(shares)));

function notesOn(
  { networks, shares, guests }: Pick<Blend, 'networks' | 'shares' | 'guests'>,
  tried: { networks: boolean; guests: Invitation[] },
): Message[] {
  const notes: Message[] = [];
  if (networks.length > 0) notes.push({ code: 'blended', values: { share: asPercent(shares) } });
  else if (tried.networks && guests.length === 0) notes.push({ code: 'networkDidNotHelp' });
  for (const { kind } of tried.guests) {
    const kept = guests.find((guest) => guest.kind === kind);
    if (kept)
      notes.push({
        code: kind === 'lbgcn' ? 'encoderHelped' : 'guestHelped',
        values: { kind, share: asPercent(kept.shares) },
      });
    else if (kind === 'lbgcn') notes.push({ code: 'encoderDidNotHelp' });
  }
  return notes;
}

/** What the networks and the guests each learn from. Where tags look missing, the likeliest of those are not taught as absent. */
async function plan(job: FitJob<AutoSettings>, margins: Fit['heldOut'], completeness: number, parent?: Blend) {
  const { settings, train, valid } = job;
  const marginsOf = new Map(margins.examples.map(({ key }, i) => [key, margins.logits[i]!]));
  const doubted = (examples: Part['train']) => (completeness < 1 ? doubtNegatives(examples, marginsOf) : examples);
  const networks = parent ? 1 : networksFor(settings.budget, train.length + valid.length);
  const own = partsFor(networks, job, seededRandom(job.seed, STREAM.holdOut)).map((part) => ({
    ...part,
    train: doubted(part.train),
    whole: part.whole && doubted(part.whole),
  }));
  return {
    parts: parent?.networks.map(() => own[0]!) ?? own,
    invited: parent?.guests ?? (networks > 0 ? await invitations(settings, job.encoderFolder !== undefined) : []),
    guestPart: { ...own[0]!, whole: doubted(train.concat(valid)) },
  };
}

/** The linear model first, which is usable at once, and then a blend of it with networks as far as they help. */
export const auto: Kind<AutoSettings> = {
  settings: fmlgSettings.extend({ budget: z.enum(BUDGETS), encoder: z.string() }),
  presets: {
    default: { budget: 'balanced', encoder: '', ...fmlg.presets.default, graphWidth: 24 },
    paper: { budget: 'balanced', encoder: '', ...fmlg.presets.paper },
  },
  calibrated: true,

  async fit(job) {
    const { labels } = job;
    const parent = job.parent && unpackBlend(job.parent);
    const first = await linear.fit({
      ...job,
      settings: linear.presets.default,
      parent: job.parent && { ...job.parent, ...parent!.linear },
      report: (progress) => job.report({ ...progress, phase: 'firstModel' }),
    });
    if (!parent) await job.firstModel?.(first);

    const completeness = parent ? 1 : completenessOf(first.heldOut);
    const counts = countCells(first.heldOut.examples, labels.length);
    const inherited: Blending['inherited'] = (own, old) =>
      own.map((value, label) => old?.[job.parent!.places[label]!] ?? value);
    const cutsFor: Blending['cutsFor'] = (heldOut, old) =>
      inherited(chooseCuts(heldOut, counts, completeness), old?.cuts);
    const cuts = cutsFor(first.heldOut, parent?.linear);
    const margins = { ...first.heldOut, logits: aboveCuts(first.heldOut.logits, cuts) };

    const { parts, invited, guestPart } = await plan(job, margins, completeness, parent);
    const { heldOut, history, ...members } = await addMembers(
      { job, parent, inherited, cutsFor },
      margins,
      parts,
      invited,
      guestPart,
    );

    const phrases = inherited(labels.map(phraseOf), parent?.phrases);
    const names = weighNames(first.heldOut.examples, phrases, completeness);
    const bonuses = inherited(names.bonuses, parent?.bonuses);
    const bonusOn = (article: number, label: number) =>
      parent ? bonuses[label]! : names.unseen(heldOut.examples[article]!, label);
    const texts = heldOut.examples.map(({ tokens }) => tokens);

    return {
      ...packBlend({ linear: { ...first, cuts }, ...members, phrases, bonuses }),
      heldOut: { ...heldOut, logits: withNames(heldOut.logits, texts, phrases, bonusOn) },
      // Choosing thresholds a second time, on the networks' few held-out articles, scored worse.
      cuts: labels.map(() => 0),
      history,
      completeness,
      notes: notesOn(members, { networks: parts.length > 0, guests: invited }),
    };
  },

  async load(parameters, settings) {
    const blend = unpackBlend(parameters);
    return blendScorer(
      blend,
      await linear.load(blend.linear, linear.presets.default),
      await Promise.all(blend.networks.map((network) => fmlg.load(network, settings))),
      await Promise.all(blend.guests.map(loadGuest)),
    );
  },
};
