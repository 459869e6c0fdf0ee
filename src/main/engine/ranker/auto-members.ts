// Trains what `auto` may add to its linear model, and gives each the share that it earns on held-out articles.
import type { Budget, Settings } from '../../../shared/models';
import { meanAveragePrecision } from '../../ml/metrics/average-precision';
import type { Part } from './auto-plan';
import { aboveCuts, mix, type Blend, type Guest, type Member } from './blend';
import { fmlg, type FmlgSettings } from '../kinds/fmlg';
import { kindOf, type Invitation } from './guests';
import type { Fit, FitJob } from '../kinds/kind';
import { FINE_TUNING_EPOCHS } from '../kinds/neural-kind';

export type AutoSettings = FmlgSettings & { budget: Budget; encoder: string };
type HeldOut = Fit['heldOut'];

/** Shares to try, most trusted first, and the ranking quality that another must gain over it. */
const SHARES = { networks: [0.5, 0.7, 0.3, 0], guest: [0, 0.15, 0.3, 0.5] };
const CLEAR_GAIN = 0.004;

export interface Blending {
  job: FitJob<AutoSettings>;
  parent?: Blend;
  /** The parent's value for each label that it has. */
  inherited<T>(own: T[], old?: ArrayLike<T>): T[];
  cutsFor(heldOut: HeldOut, old?: Member): number[];
}

/** Mixes a newcomer's held-out scores into the margins so far. Where it has no say, those stand as they were. */
function admit(
  { job, parent, inherited, cutsFor }: Blending,
  soFar: HeldOut,
  own: HeldOut,
  tried: number[],
  old?: Member & { shares: ArrayLike<number> },
) {
  const cuts = cutsFor(own, old);
  const byKey = new Map(soFar.examples.map(({ key }, i) => [key, soFar.logits[i]!]));
  const [base, margins] = [own.examples.map(({ key }) => byKey.get(key)!), aboveCuts(own.logits, cuts)];
  const rated = (parent ? [] : tried).map((share) => ({
    share,
    quality: meanAveragePrecision(
      own.examples,
      mix(
        base,
        [margins],
        job.labels.map(() => share),
      ),
    ),
  }));
  // A short fine-tuning does not teach a network a new tag, so the linear model speaks for it alone.
  const { share } = rated.reduce((best, next) => (next.quality > best.quality + CLEAR_GAIN ? next : best), {
    share: 0,
    quality: -Infinity,
  });
  const shares = inherited(
    job.labels.map(() => share),
    old?.shares,
  );
  const helps = shares.some(Boolean);
  const heldOut = helps && own.examples.length > 0 ? { ...own, logits: mix(base, [margins], shares) } : soFar;
  return { cuts, shares, helps, heldOut };
}

/** The job of one member, at its place among `count`. */
function jobFor<S extends Settings>(
  { job }: Blending,
  settings: S,
  [place, count]: [number, number],
  old?: Member,
): FitJob<S> {
  const began = performance.now();
  return {
    ...job,
    settings: old && settings.epochs === 'auto' ? { ...settings, epochs: FINE_TUNING_EPOCHS } : settings,
    checkpointFile: `${job.checkpointFile}.${place}`,
    parent: job.parent && { ...job.parent, vocabulary: old!.vocabulary, arrays: old!.arrays },
    report: ({ fraction, secondsLeft, ...progress }) =>
      job.report({
        ...progress,
        fraction: progress.phase === 'learning' ? (place + fraction!) / count : fraction,
        secondsLeft:
          secondsLeft && secondsLeft + (count - place - 1) * (secondsLeft + (performance.now() - began) / 1000),
      }),
  };
}

export async function addMembers(
  blending: Blending,
  margins: HeldOut,
  parts: Part[],
  invited: Invitation[],
  guestPart: Part,
) {
  const { job, parent } = blending;
  const count = parts.length + invited.length;
  const fits: Fit[] = [];
  for (const [place, part] of parts.entries()) {
    const own = jobFor(blending, job.settings, [place, count], parent?.networks[place]);
    fits.push(await fmlg.fit({ ...own, ...part, seed: job.seed + place }));
  }
  const judged = (parent ? fits.slice(0, 1) : fits).map((fit) => fit.heldOut);
  const together = { examples: judged.flatMap((own) => own.examples), logits: judged.flatMap((own) => own.logits) };
  const oldNetworks = parent?.networks[0] && { ...parent.networks[0], shares: parent.shares };
  const networks = admit(blending, margins, together, fits.length > 0 ? SHARES.networks : [], oldNetworks);

  let { heldOut } = networks;
  const guests: Guest[] = [];
  for (const [place, { kind, settings }] of invited.entries()) {
    const old = parent?.guests[place];
    const own = { ...settings, batchSize: job.settings.batchSize, ...(old && { epochs: job.settings.epochs }) };
    const fit = await (
      await kindOf({ kind })
    ).fit({ ...jobFor(blending, own, [parts.length + place, count], old), ...guestPart });
    const { cuts, shares, helps, ...judgement } = admit(blending, heldOut, fit.heldOut, SHARES.guest, old);
    heldOut = judgement.heldOut;
    if (helps) guests.push({ kind, settings, vocabulary: fit.vocabulary, arrays: fit.arrays, cuts, shares });
  }

  return {
    networks: networks.helps ? fits.map((fit) => ({ ...fit, cuts: networks.cuts })) : [],
    shares: networks.shares,
    guests,
    heldOut,
    history: fits[0]?.history ?? [],
  };
}
