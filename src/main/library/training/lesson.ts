// What learning as the analyst goes reads of the library. It is bounded, however large the library is.
import { hash } from 'node:crypto';
import { Cell, type Dataset } from '../../../shared/examples';
import type { Library } from '../db/library';
import { descriptionsOf, examplesWhere, learnsFromTest, scopeOf, tagsToLearn } from './dataset';

/** A little more than the general pass takes, since copies of a story count once there. */
const NEWEST = { reviewed: 2000, unreviewed: 2500, decisionsOfATag: 150, decisions: 4000 };

/** `also` are more articles to read. `first` is a tag to put first. */
export function lessonData(library: Library, { also = [], first }: { also?: number[]; first?: string } = {}): Dataset {
  return library.read(() => {
    const scope = scopeOf(library);
    const tags = tagsToLearn(library, scope, first ? [first] : []);
    const newest = (where: string, limit: number) =>
      library.column<number>(`SELECT id FROM articles ${where} AND ${scope} ORDER BY id DESC LIMIT ?`, limit);
    const most = Math.min(NEWEST.decisionsOfATag, Math.ceil(NEWEST.decisions / (tags.length || 1)));
    const decided = (tag: number, confirmed: number) =>
      library.column<number>(
        'SELECT article_id FROM decisions WHERE tag_id = ? AND confirmed = ? ORDER BY article_id DESC LIMIT ?',
        tag,
        confirmed,
        most,
      );
    const keys = [
      ...also,
      ...newest('NOT INDEXED WHERE reviewed_through IS NULL', NEWEST.unreviewed),
      ...newest(
        'WHERE id IN (SELECT id FROM articles INDEXED BY articles_by_review WHERE reviewed_through >= 0)',
        NEWEST.reviewed,
      ),
      ...tags.flatMap(({ id = 0 }) => [...decided(id, 1), ...decided(id, 0)]),
    ];
    const notTested = learnsFromTest(library, scope)
      ? '1'
      : "NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split = 'test')";
    const examples = examplesWhere(
      library,
      `id IN (SELECT value FROM json_each(?)) AND ${scope} AND ${notTested}`,
      tags,
      {
        values: [JSON.stringify(keys)],
      },
    );
    const isDecided = ({ cells }: (typeof examples)[0]) => cells.some((cell) => cell !== Cell.undecided);
    const labels = tags.map(({ name }) => name);
    return {
      labels,
      descriptions: descriptionsOf(library, tags),
      train: examples.filter(isDecided),
      valid: [],
      testLabels: labels,
      test: [],
      unlabelled: examples
        .filter((example) => !isDecided(example))
        .map(({ key, story, title, body }) => ({ key, story, title, body })),
    };
  });
}

/** For each of these tags, how many decisions the analyst has made since a time. */
export function decisionsSince(library: Library, labels: string[], time: number): number[] {
  const rows = library.rows<{ name: string; count: number }>(
    `SELECT name, count(*) AS count FROM articles a CROSS JOIN decisions ON article_id = a.id JOIN tags t ON t.id = tag_id
     WHERE taught_at > @time AND decided_at > @time GROUP BY tag_id`,
    { time },
  );
  const counts = new Map(rows.map(({ name, count }) => [name, count]));
  return labels.map((name) => counts.get(name) ?? 0);
}

/** Each part changes when there is something new of its kind to learn from. */
export interface LessonState {
  tags: string;
  decisions: string;
  /** The newest article. */
  news: number;
}

export const lessonState = (library: Library): LessonState =>
  library.read(() => ({
    tags: hash('sha1', JSON.stringify(library.rows('SELECT id, name, description FROM tags'))),
    decisions: library.value<string>(`SELECT
      (SELECT count(*) || ' ' || total(article_id * 7919 % 100003 * (2 * tag_id + confirmed)) FROM decisions) || ' ' ||
      (SELECT count(*) || ' ' || total(id * reviewed_through) FROM articles WHERE reviewed_through >= 0)`)!,
    news: library.value<number>('SELECT coalesce(max(id), 0) FROM articles')!,
  }));

/** About how many stories a day came lately, in all. */
export function storiesADay(library: Library, keys: number[]): number {
  const days = library.column<number>(
    `SELECT count(DISTINCT story) FROM articles WHERE id IN (SELECT value FROM json_each(?))
     GROUP BY (coalesce(published, added_at) - (SELECT max(coalesce(published, added_at)) FROM articles WHERE id IN (SELECT value FROM json_each(?)))) / 86400000`,
    JSON.stringify(keys),
    JSON.stringify(keys),
  );
  // The oldest day is only partly among them, so each day counts by its size.
  const all = days.reduce((a, b) => a + b, 0);
  return all && days.reduce((sum, stories) => sum + stories * stories, 0) / all;
}
