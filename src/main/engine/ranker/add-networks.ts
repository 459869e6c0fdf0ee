// Improves on a first pass with the networks' evidence.
import { countCells } from '../../../shared/examples';
import type { Settings } from '../../../shared/models';
import { seededRandom } from '../../../shared/random';
import { doubtNegatives } from '../../ml/learn/missing-labels';
import { chooseCuts } from '../../ml/learn/thresholds';
import { STREAM } from '../../ml/learn/streams';
import type { Article } from '../kinds/articles';
import type { Fit, FitJob } from '../kinds/kind';
import { SHARED } from '../kinds/shared-form';
import { floatsIn, storedLists } from '../kinds/stored-list';
import { prefixed, unprefixed } from '../nn/training/arrays';
import type { FirstPass } from './first-pass';
import { EVIDENCE_OF, fitNetworks, networksIn, packNetworks, partsFor, planNetworks, type Network } from './networks';
import { SCARCE } from './own-pass';
import { casesOf, ranked } from './passes';
import { packRanker, rankerIn } from './ranker';
import { FIRST_NETWORK_CLUE, secondPriors, withNetworks } from './second-pass';
import { trainRanker } from './train-ranker';
import { worthOf } from './worth';

/** With only a few clues the second pass may move freely, unless it has few cases too. */
const stiffnessFor = (cases: number) => Math.max(2, 20_000 / cases);
/** The first pass's cuts rest on ten times the articles, so the second's own never count for more than half. */
const shareOfOwnCuts = (articles: number) => (0.5 * articles) / (articles + 200);

export async function addNetworks(job: FitJob<Settings>, first: FirstPass): Promise<Fit> {
  const { labels, parent } = job;
  const { heldOut, cuts, completeness = 1 } = first.fit;
  const logitsOf = new Map(heldOut.examples.map(({ key }, i) => [key, heldOut.logits[i]!]));
  const doubted = (article: Article) => doubtNegatives(article, logitsOf.get(article.key), cuts!);
  const parts = partsFor(first.articles, labels.length, completeness < 1 ? doubted : undefined);
  const plans = parent
    ? networksIn(parent).map((own) => (own.kind === 'fmlg' ? { ...own, settings: job.settings } : own))
    : await planNetworks(job);
  const fits = await fitNetworks({ ...job, ...parts }, plans);
  return withSecondPass(
    job,
    first,
    fits.map((fit, i) => ({ ...plans[i]!, ...fit })),
  );
}

export async function withSecondPass(
  { labels, parent, seed }: FitJob<Settings>,
  { fit, articles, candidates }: FirstPass,
  networks: (Network & Fit)[],
): Promise<Fit> {
  // A network learns neither a scarce tag, nor a new one in a short fine-tuning, so the first pass speaks for those alone.
  const taught = parent
    ? Float32Array.from(parent.places, (place) => floatsIn(parent.arrays, 'taught')[place] ?? 0)
    : Float32Array.from(countCells(articles, labels.length), (count) => (count < SCARCE.below ? 0 : count));
  const placeOf = new Map(fit.heldOut.examples.map(({ key }, place) => [key, place]));
  const judged = [...networks[0]!.heldOut.examples.entries()].filter(([, { key }]) => placeOf.has(key));
  const examples = judged.map(([, example]) => example);
  const priors = secondPriors(networks.length);
  const random = seededRandom(seed, STREAM.secondPass);

  async function pass({ heldOut: { logits }, cuts: before }: Pick<Fit, 'heldOut' | 'cuts'>, prefix: string) {
    const evidence = judged.map(([i, { key }]) =>
      withNetworks(
        { logits: logits[placeOf.get(key)!]!, candidates: candidates[placeOf.get(key)!]! },
        networks.map(({ heldOut }) => heldOut.logits[i]!),
        taught,
      ),
    );
    const cases = casesOf(examples, evidence, priors.length);
    const ranker = parent
      ? rankerIn(unprefixed(prefix, parent.arrays), priors.length)
      : await trainRanker(cases, priors, random, { stiffness: stiffnessFor(cases.cells.length) });
    const heldOut = { examples, logits: evidence.map((own) => ranked(ranker, own)) };
    const [chosen, share] = [chooseCuts(heldOut, [...taught], fit.completeness), shareOfOwnCuts(examples.length)];
    const cuts = before!.map((cut, label) => (taught[label] ? cut + share * (chosen[label]! - cut) : cut));
    return { ranker, cases, heldOut, cuts, arrays: prefixed(prefix, packRanker(ranker)) };
  }
  const own = await pass(fit, 'secondPass/');
  const shared = fit.shared && (await pass(fit.shared, `${SHARED}secondPass/`));
  const spans = networks.map((_, i) => ({ from: FIRST_NETWORK_CLUE + i, to: FIRST_NETWORK_CLUE + i + 1 }));
  const worth = worthOf(own.ranker, own.cases, spans);
  const { vocabulary, arrays } = packNetworks(networks);

  return {
    ...fit,
    vocabulary,
    arrays: { ...fit.arrays, ...arrays, ...own.arrays, ...shared?.arrays, ...storedLists({ taught }) },
    heldOut: own.heldOut,
    cuts: own.cuts,
    firstPass: fit,
    shared: shared && { heldOut: shared.heldOut, cuts: shared.cuts },
    history: networks[0]!.history,
    notes: networks.flatMap(({ notes = [] }) => notes),
    worth: { ...fit.worth, ...Object.fromEntries(networks.map(({ kind }, i) => [EVIDENCE_OF[kind], worth[i]!])) },
  };
}
