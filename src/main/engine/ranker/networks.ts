// The evidence that is too slow to train once for each fold. A network holds out one stretch of articles, and a second
// pass of the ranker learns there how far to trust it.
import { z } from 'zod';
import { settingsSchema, type Budget, type EvidenceName, type Settings } from '../../../shared/models';
import { foldsOf } from '../../ml/learn/folds';
import type { TokenizedExample } from '../../ml/examples';
import type { Article } from '../kinds/articles';
import type { Fit, FitJob, Parameters } from '../kinds/kind';
import { FINE_TUNING_EPOCHS } from '../kinds/neural-kind';
import { SINGLE_KINDS } from '../kinds/single-kinds';
import { pickKeys, prefixed, unprefixed, type Arrays } from '../nn/training/arrays';

/** On fewer articles a network has nothing to add. */
const LEAST_ARTICLES = 100;
const HELD_OUT = { share: 0.1, least: 300, mostShare: 0.25 };
/** Of `auto`'s settings, those that mean the same to the encoder's network. */
const PASSED_ON = 'epochs batchSize maxTokens leastArticles stopWords wordVectors vectorSize exclusive'.split(' ');

const planSchema = z.object({ kind: z.enum(['fmlg', 'lbgcn']), settings: settingsSchema });
type Plan = z.infer<typeof planSchema>;
export type Network = Plan & Parameters;

export const EVIDENCE_OF: Record<Plan['kind'], EvidenceName> = { fmlg: 'network', lbgcn: 'encoder' };

const kindOf = ({ kind }: { kind: string }) => SINGLE_KINDS.get(kind)!.load();

/** It depends on counts alone and never on the clock, so that a seed repeats. */
export const hasNetworks = (budget: Budget, articles: number) => budget !== 'quick' && articles >= LEAST_ARTICLES;

export async function planNetworks({ settings, encoderFolder }: FitJob<Settings>): Promise<Plan[]> {
  if (encoderFolder === undefined) return [{ kind: 'fmlg', settings }];
  const { presets } = await kindOf({ kind: 'lbgcn' });
  const passedOn = pickKeys(settings, (name) => PASSED_ON.includes(name));
  return [
    { kind: 'fmlg', settings },
    { kind: 'lbgcn', settings: { ...presets.default, ...passedOn, frozenLayers: 'all' } },
  ];
}

/** The networks end by learning from what judged them. `taught` gives an article as they are to learn it. */
export function partsFor(
  articles: Article[],
  labels: number,
  taught = (article: Article): TokenizedExample => article,
) {
  const share = Math.min(HELD_OUT.mostShare, Math.max(HELD_OUT.share, HELD_OUT.least / articles.length));
  const folds = foldsOf(articles, 1, labels, share);
  const whole = articles.map(taught);
  return { train: whole.filter((_, i) => folds[i]! < 0), valid: articles.filter((_, i) => folds[i] === 0), whole };
}

/** Trains each in turn, as one job. A member that has parameters is fine-tuned. */
export async function fitNetworks(
  job: FitJob<Settings>,
  members: ({ kind: string; settings: Settings } & Partial<Parameters>)[],
): Promise<Fit[]> {
  const fits: Fit[] = [];
  const { epochs, batchSize } = job.settings as Required<Settings>;
  for (const [place, { kind, settings, vocabulary, arrays }] of members.entries()) {
    const own = {
      ...settings,
      batchSize: batchSize!,
      ...(arrays && { epochs: epochs === 'auto' ? FINE_TUNING_EPOCHS : epochs! }),
    };
    const fit = await (
      await kindOf({ kind })
    ).fit({
      ...job,
      settings: own,
      checkpointFile: `${job.checkpointFile}.${place}`,
      parent: job.parent && { ...job.parent, vocabulary: vocabulary!, arrays: arrays! },
      report: ({ fraction, ...progress }) =>
        job.report({
          ...progress,
          fraction: progress.phase === 'learning' ? (place + fraction!) / members.length : fraction,
        }),
    });
    fits.push(fit);
  }
  return fits;
}

/** Its settings come from a model file, so they are checked. */
export async function loadNetwork(network: { kind: string; settings: Settings } & Parameters) {
  const kind = await kindOf(network);
  const exclusive = network.settings.exclusive ?? 'false';
  return kind.load(network, { ...(kind.settings.parse(network.settings) as Settings), exclusive });
}

/** The vocabulary's first word lists the networks, and their own words follow. */
export function packNetworks(networks: Network[]): Parameters {
  // Where the word vectors and the encoder lay is of no use any more, and tells of the analyst's computer.
  const index = networks.map(({ kind, settings, vocabulary }) => ({
    kind,
    settings: { ...settings, wordVectors: '', ...(kind === 'fmlg' && { encoder: '' }) },
    words: vocabulary.length,
  }));
  return {
    vocabulary: [JSON.stringify(index)].concat(...networks.map(({ vocabulary }) => vocabulary)),
    arrays: Object.assign({}, ...networks.map(({ arrays }, place) => prefixed(`network${place}/`, arrays))) as Arrays,
  };
}

export function networksIn({ vocabulary, arrays }: Parameters): Network[] {
  let end = 1;
  return z
    .array(planSchema.extend({ words: z.int().min(0) }))
    .parse(JSON.parse(vocabulary[0] ?? '[]'))
    .map(({ words, ...plan }, place) => ({
      ...plan,
      vocabulary: vocabulary.slice(end, (end += words)),
      arrays: unprefixed(`network${place}/`, arrays),
    }));
}
