// A new tag's first candidates by meaning, where the library has an encoder.
import { join } from 'node:path';
import { Cell, countCells, type Text } from '../../../shared/examples';
import { meanAveragePrecision } from '../../ml/metrics/average-precision';
import { tokenize, wordsOf } from '../../ml/text/tokenize';
import { articleCounts } from '../../ml/text/vocabulary';
import { getTexts } from '../../library/triage/articles';
import { workload } from '../../library/training/dataset';
import { cacheFolder } from '../../library/models/models';
import { examplesByTag, newestUnreviewed } from '../../library/triage/review-pool';
import { listTags } from '../../library/triage/tags';
import { FEW_EXAMPLES } from './queue-order';
import type { QueryContext } from '../runtime/query-context';

const NEWEST = 600;
const MOST_CANDIDATES = 50;

/** For each article and topic, how many of the topic's words it has, rare ones counting most. */
function wordMatches(topics: Text[], articles: Text[]): Float32Array[] {
  const [wanted, held] = [topics, articles].map((texts) => texts.map((text) => new Set(wordsOf(tokenize(text))))) as [
    Set<string>[],
    Set<string>[],
  ];
  const counts = articleCounts(held, (words) => words);
  const worth = (word: string) => Math.log(1 + articles.length / counts.get(word)!);
  return held.map((words) =>
    Float32Array.from(wanted, (own) => [...own].reduce((sum, word) => sum + (words.has(word) ? worth(word) : 0), 0)),
  );
}

/** Best first. Empty where, for the tags that have examples, the encoder finds those less well than the tags' words do. */
export async function similarArticles(
  { library, models }: QueryContext,
  tag: string,
  folder: string,
): Promise<number[]> {
  if ((examplesByTag(library).get(tag) ?? 0) >= FEW_EXAMPLES) return [];
  const descriptions = new Map(listTags(library).map(({ name, description }) => [name, description]));
  const { labels, sample } = workload(library);
  const topics = [...labels, tag].map((title) => ({ title, body: descriptions.get(title) ?? '' }));
  const waiting = getTexts(library, newestUnreviewed(library, NEWEST));
  const articles = [...sample, ...waiting].map(({ title, body }) => ({ title, body }));
  const cosines = await models.similarities({
    folder,
    memoFile: join(cacheFolder(library), 'candidate-vectors'),
    topics,
    articles,
  });

  const byMeaning = sample.map((_, article) => Float32Array.from(labels, (_name, label) => cosines[label]![article]!));
  const canJudge = [Cell.positive, Cell.negative].every((cell) =>
    countCells(sample, labels.length, cell).some(Boolean),
  );
  if (
    canJudge &&
    meanAveragePrecision(sample, byMeaning) < meanAveragePrecision(sample, wordMatches(topics.slice(0, -1), sample))
  )
    return [];
  return waiting
    .map(({ key }, i) => ({ key, cosine: cosines.at(-1)![sample.length + i]! }))
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, MOST_CANDIDATES)
    .map(({ key }) => key);
}
