// Trains the sources, and the ranker on what they say of articles that they never learned from.
import { seededRandom } from '../../../shared/random';
import type { TokenizedExample } from '../../ml/examples';
import { foldsOf } from '../../ml/learn/folds';
import { completenessOf } from '../../ml/learn/missing-labels';
import { STREAM } from '../../ml/learn/streams';
import { chooseCuts } from '../../ml/learn/thresholds';
import { onlyRejects } from '../../ml/learn/weak-negatives';
import { textOf } from '../../ml/text/tokenize';
import { packLexicon, readArticles, type Article } from '../kinds/articles';
import type { Fit, FitJob } from '../kinds/kind';
import { SHARED } from '../kinds/shared-form';
import { logitsFrom } from '../kinds/svms';
import { prefixed, unprefixed } from '../nn/training/arrays';
import { learnSources, loadSources, priorsOf, sourcesIn, type Evidence } from './panel';
import { casesOf, ranked } from './passes';
import { packRanker, rankerIn } from './ranker';
import { SOURCES } from './sources';
import type { Lesson, Source } from './sources/source';
import { trainRanker } from './train-ranker';
import { worthOf } from './worth';

/** A large library has cases enough from fewer, and each costs more. */
const foldsFor = (articles: number) => (articles > 15_000 ? 3 : 5);

export interface FirstPass {
  fit: Fit;
  /** The SVMs alone, as a model of the kind `linear`. */
  baseline: Fit;
  articles: Article[];
  /** For each of the fit's held-out articles. */
  candidates: number[][];
}

async function heldOutEvidence(job: FitJob<unknown>, sources: Source[], lesson: Lesson) {
  const { articles, lexicon, labels } = lesson;
  const count = foldsFor(articles.length);
  const folds = foldsOf(articles, count, labels.length);
  const [evidence, margins]: [Evidence[], Float32Array[]] = [[], []];
  for (let fold = 0; fold < count; fold++) {
    await job.report({ phase: 'firstModel', fraction: fold / (count + 2) });
    const arrays = learnSources(sources, { ...lesson, articles: articles.filter((_, i) => folds[i] !== fold) });
    const panel = loadSources(sources, arrays, { labels: labels.length, lexicon });
    articles.forEach(({ vector }, i) => {
      if (folds[i] !== fold) return;
      evidence[i] = panel.hear(vector);
      margins[i] = logitsFrom(panel.margins.slice());
    });
  }
  await job.report({ phase: 'firstModel', fraction: count / (count + 2) });
  const isHeldOut = (_: unknown, i: number) => folds[i]! >= 0;
  return {
    examples: articles.filter(isHeldOut),
    evidence: evidence.filter(isHeldOut),
    margins: margins.filter(isHeldOut),
  };
}

function spansOf(sources: Source[]) {
  let end = 0;
  return sources.map(({ clues }) => ({ from: end, to: (end += Object.keys(clues).length) }));
}

/** A fine-tuning keeps its parent's ranker, which has no weight of any tag's own. */
export async function fitFirstPass(job: FitJob<unknown>): Promise<FirstPass> {
  const { labels, seed, parent } = job;
  // Only the rejected tag's SVM hears of a rejection, so that it changes no other tag.
  const kept = (examples: TokenizedExample[]) => examples.filter((example) => !onlyRejects(example));
  const { lexicon, articles } = readArticles({ ...job, train: kept(job.train), valid: kept(job.valid) });
  const rejections = job.train
    .filter(onlyRejects)
    .map(({ tokens, cells }) => ({ vector: lexicon.vectorOf(textOf(tokens)), cells }));
  const sources = parent ? sourcesIn(parent.arrays) : SOURCES;
  const lesson = { articles, rejections, labels, lexicon, seed, parent };
  const { examples, evidence, margins } = await heldOutEvidence(job, sources, lesson);
  const learned = learnSources(sources, lesson);
  await job.report({ phase: 'firstModel', fraction: 0.9 });

  const cases = casesOf(examples, evidence, priorsOf(sources).length);
  const counts = [...learned['words/examples']!.values];
  const completeness = parent ? 1 : completenessOf({ examples, logits: margins });
  const random = seededRandom(seed, STREAM.ranker);
  async function pass(heard: Source[], prefix: string) {
    const priors = priorsOf(heard);
    const ranker = parent
      ? rankerIn(unprefixed(prefix, parent.arrays), priors.length)
      : await trainRanker(cases, priors, random);
    const heldOut = { examples, logits: evidence.map((own) => ranked(ranker, own)) };
    const cuts = chooseCuts(heldOut, counts, completeness);
    return { ranker, form: { arrays: prefixed(prefix, packRanker(ranker)), heldOut, cuts } };
  }
  const { ranker, form } = await pass(sources, 'firstPass/');
  const open = sources.filter(({ isPrivate }) => !isPrivate);
  const shared = open.length < sources.length ? (await pass(open, `${SHARED}firstPass/`)).form : undefined;
  const worth = worthOf(ranker, cases, spansOf(sources));

  const common = { vocabulary: [], history: [] };
  return {
    articles,
    candidates: evidence.map(({ candidates }) => candidates),
    fit: {
      ...common,
      ...form,
      arrays: { ...packLexicon(lexicon), ...learned, ...form.arrays, ...shared?.arrays },
      shared,
      completeness,
      worth: Object.fromEntries(sources.map(({ name }, i) => [name, worth[i]!])),
    },
    baseline: {
      ...common,
      arrays: { ...packLexicon(lexicon), ...unprefixed('words/', learned) },
      heldOut: { examples, logits: margins },
    },
  };
}
