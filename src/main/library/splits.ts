import { SPLITS, type Split } from '../../shared/articles';
import { chunks } from '../../shared/chunks';
import { seededRandom } from '../../shared/random';
import { pinFirstExamples, stratify } from '../../shared/stratify';
import type { Library } from './library';
import { IS_SAMPLE } from './sample';

const SHARES = [0.7, 0.15, 0.15];
const WAITING = 'reviewed_through IS NOT NULL AND split IS NULL';

interface Member {
  id: number;
  story: string;
  split: Split | null;
  given: number;
  tags: string;
}

function assignAmong(library: Library, scope: string): void {
  if (!library.value(`SELECT 1 FROM articles WHERE ${WAITING} AND ${scope}`)) return;
  const members = library.rows<Member>(`
    SELECT id, story, split, split_given AS given,
      (SELECT json_group_array(tag_id) FROM decisions WHERE article_id = articles.id AND confirmed = 1) AS tags
    FROM articles WHERE (reviewed_through IS NOT NULL OR split IS NOT NULL) AND ${scope} ORDER BY id`);

  const byStory = new Map<string, { labels: number[]; part?: number; given: boolean; waiting: number[] }>();
  for (const { id, story, split, given, tags } of members) {
    const entry = byStory.get(story) ?? byStory.set(story, { labels: [], given: false, waiting: [] }).get(story)!;
    entry.labels = [...new Set([...entry.labels, ...(JSON.parse(tags) as number[])])];
    entry.given ||= given === 1;
    // Where imports put copies in several splits, a new copy goes where it cannot flatter a model.
    if (split) entry.part = Math.min(entry.part ?? Infinity, SPLITS.indexOf(split));
    else entry.waiting.push(id);
  }

  // Splits that imports named stay out of the shares, or every new review would go to make up for them.
  const stories = pinFirstExamples([...byStory.values()]).filter(({ given, waiting }) => !given || waiting.length > 0);
  const parts = stratify(stories, SHARES, seededRandom(members.length));
  const placed = stories.flatMap(({ waiting }, i) => waiting.map((id) => [SPLITS[parts[i]!], id]));
  for (const batch of chunks(placed, 2000)) {
    library.write(() =>
      batch.forEach((values) => library.run('UPDATE articles SET split = ? WHERE id = ? AND split IS NULL', values)),
    );
  }
}

/** Gives each reviewed article that has no split its lasting one. */
export function assignSplits(library: Library): void {
  // Apart, or the sample's examples of a tag would count as the analyst's first five.
  assignAmong(library, IS_SAMPLE);
  assignAmong(library, `NOT ${IS_SAMPLE}`);
}

/** Partly decided articles train, and must never be tested on later. A copy of a held-out story stays out. */
export function bindPartlyDecided(library: Library): void {
  library.run(`
    UPDATE articles SET split = 'train'
    WHERE split IS NULL AND reviewed_through IS NULL AND id IN (SELECT article_id FROM decisions)
      AND NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split IN ('valid', 'test'))`);
}
