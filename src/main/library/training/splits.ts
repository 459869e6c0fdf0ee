import { setImmediate } from 'node:timers/promises';
import { SPLITS, type Split } from '../../../shared/articles';
import { seededRandom } from '../../../shared/random';
import { NO_LABEL, pinFirstExamples, stratify, type Story } from '../../../shared/stratify';
import type { Library } from '../db/library';
import { IS_SAMPLE } from '../sources/sample';

const SHARES = [0.7, 0.15, 0.15];
/** Articles dealt at a time, which bounds both memory and the wait for other work. */
const PAGE = 1000;
const WAITING = 'reviewed_through IS NOT NULL AND split IS NULL';

/** How many stories each tag has in each split. */
class Tally {
  readonly inTraining = new Map<number, number>();
  /** Splits that were given, not dealt, stay out of the shares, or every new review would go to make up for them. */
  readonly dealt = new Map<number, number[]>();

  add(label: number, part: number, stories: number, given = false): void {
    if (part === 0) this.inTraining.set(label, (this.inTraining.get(label) ?? 0) + stories);
    if (!given) (this.dealt.get(label) ?? this.dealt.set(label, [0, 0, 0]).get(label)!)[part]! += stories;
  }
}

function* pagesOf(library: Library): Generator<[number, number]> {
  const last = library.value<number>('SELECT coalesce(max(id), 0) FROM articles')!;
  for (let after = 0; after < last; after += PAGE) yield [after + 1, after + PAGE];
}

async function tallyOf(library: Library, scope: string): Promise<Tally> {
  const tally = new Tally();
  for (const page of pagesOf(library)) {
    const groups = library.rows<Record<'label' | 'given' | 'stories', number> & { split: Split }>(
      `SELECT coalesce(tag_id, ${NO_LABEL}) AS label, split, split_given AS given, count(DISTINCT story) AS stories
       FROM articles NOT INDEXED LEFT JOIN decisions ON article_id = id AND confirmed = 1
       WHERE id BETWEEN ? AND ? AND split IS NOT NULL AND ${scope} GROUP BY 1, 2, 3`,
      page,
    );
    for (const { label, split, stories, given } of groups)
      tally.add(label, SPLITS.indexOf(split), stories, given === 1);
    await setImmediate();
  }
  return tally;
}

function waitingStories(library: Library, scope: string, page: [number, number]) {
  const stories = new Map<string, Story & { articles: number[]; bound?: Split }>();
  // Where imports put copies in several splits, a new copy goes where it cannot flatter a model.
  const members = library.rows<{ id: number; story: string; bound: Split | null; tags: string }>(
    `SELECT id, story,
       (SELECT column1 FROM (VALUES ('train'), ('valid'), ('test'))
        WHERE EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split = column1)) AS bound,
       (SELECT json_group_array(tag_id) FROM decisions WHERE article_id = articles.id AND confirmed = 1) AS tags
     FROM articles NOT INDEXED WHERE id BETWEEN ? AND ? AND ${WAITING} AND ${scope}`,
    page,
  );
  for (const { id, story, bound, tags } of members) {
    const entry =
      stories.get(story) ?? stories.set(story, { labels: [], articles: [], bound: bound ?? undefined }).get(story)!;
    entry.labels = [...new Set([...entry.labels, ...(JSON.parse(tags) as number[])])];
    entry.articles.push(id);
  }
  return [...stories.values()];
}

async function assignAmong(library: Library, scope: string): Promise<void> {
  if (!library.value(`SELECT 1 FROM articles INDEXED BY articles_waiting WHERE ${WAITING} AND ${scope}`)) return;
  const tally = await tallyOf(library, scope);
  for (const page of pagesOf(library)) {
    const stories = waitingStories(library, scope, page);
    const open = pinFirstExamples(
      stories.filter(({ bound }) => !bound),
      tally.inTraining,
    );
    const parts = stratify(open, SHARES, seededRandom(page[0] + stories.length), tally.dealt);
    open.forEach(({ labels }, i) =>
      (labels.length > 0 ? labels : [NO_LABEL]).forEach((label) => tally.add(label, parts[i]!, 1)),
    );

    const placed = [
      ...open.map((story, i) => ({ ...story, bound: SPLITS[parts[i]!] })),
      ...stories.filter(({ bound }) => bound),
    ];
    await library.writeInSlices(placed, ({ articles, bound }) => {
      for (const id of articles) library.run('UPDATE articles SET split = ? WHERE id = ? AND split IS NULL', bound, id);
    });
  }
}

/** Gives each reviewed article that has no split its lasting one. */
export async function assignSplits(library: Library): Promise<void> {
  // Apart, or the sample's examples of a tag would count as the analyst's first five.
  await assignAmong(library, IS_SAMPLE);
  await assignAmong(library, `NOT ${IS_SAMPLE}`);
}

/** Partly decided articles train, and must never be tested on later. A copy of a held-out story stays out. */
export function bindPartlyDecided(library: Library): void {
  library.run(`
    UPDATE articles SET split = 'train'
    WHERE split IS NULL AND reviewed_through IS NULL AND id IN (SELECT article_id FROM decisions)
      AND NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split IN ('valid', 'test'))`);
}
