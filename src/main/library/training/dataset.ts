import type { Split } from '../../../shared/articles';
import { Cell, type Dataset, type Example } from '../../../shared/examples';
import { Problem } from '../../../shared/problem';
import type { Library } from '../db/library';
import { IS_SAMPLE, learnsFromSample } from '../sources/sample';
import { findTag } from '../triage/tags';

/** Word vectors gain little from more, and the newest say most. */
const MOST_UNLABELLED = 50_000;
const TIMED_ARTICLES = 400;
const LABELLED = '(reviewed_through IS NOT NULL OR id IN (SELECT article_id FROM decisions))';
const TEXT = 'id AS key, title, body, (SELECT min(id) FROM articles copy WHERE copy.story = articles.story) AS story';

interface Tag {
  /** Absent for a model's label that the library does not have. */
  id?: number;
  name: string;
}

const scopeOf = (library: Library) => (learnsFromSample(library) ? '1' : `NOT ${IS_SAMPLE}`);

const tagsConfirmedIn = (library: Library, split: Split, scope: string) =>
  library.rows<Required<Tag>>(
    `SELECT id, name FROM tags WHERE id IN (
      SELECT tag_id FROM decisions JOIN articles ON articles.id = article_id WHERE confirmed = 1 AND split = ? AND ${scope})
    ORDER BY id`,
    split,
  );

/** Only decisions and reviews fill the cells. Suggestions never do. */
function examplesWhere(library: Library, where: string, tags: Tag[], columns = TEXT): Example[] {
  const labelOf = new Map(tags.map(({ id }, label) => [id, label]));
  const rows = library.rows<Omit<Example, 'cells'> & { through: number | null; decisions: string }>(
    `SELECT ${columns}, reviewed_through AS through,
      (SELECT json_group_array(json_array(tag_id, confirmed)) FROM decisions WHERE article_id = articles.id) AS decisions
    FROM articles WHERE ${where} ORDER BY id`,
  );
  return rows.map(({ through, decisions, ...text }) => {
    const cells = new Uint8Array(
      tags.map(({ id = Infinity }) => (id <= (through ?? 0) ? Cell.negative : Cell.undecided)),
    );
    for (const [tag, confirmed] of JSON.parse(decisions) as [number, number][]) {
      if (labelOf.has(tag)) cells[labelOf.get(tag)!] = confirmed ? Cell.positive : Cell.negative;
    }
    return { ...text, cells };
  });
}

const examplesIn = (library: Library, split: Split, scope: string, tags: Tag[], columns?: string) =>
  examplesWhere(library, `split = '${split}' AND ${LABELLED} AND ${scope}`, tags, columns);

/** The test split under a model's labels, followed by any tags there that the model does not know. */
function testDataFor(library: Library, labels: string[], scope: string) {
  const known = labels.map((name) => ({ name, id: findTag(library, name) }));
  const tags = [
    ...known,
    ...tagsConfirmedIn(library, 'test', scope).filter(({ id }) => !known.some((tag) => tag.id === id)),
  ];
  return { testLabels: tags.map(({ name }) => name), test: examplesIn(library, 'test', scope, tags) };
}

export const testData = (library: Library, labels: string[]): Pick<Dataset, 'testLabels' | 'test'> =>
  library.read(() => testDataFor(library, labels, scopeOf(library)));

/** What is now known about these tags on the articles that are still in training or validation. */
export function knownCells(library: Library, names: string[]): Map<number, Uint8Array> {
  const tags = names.map((name) => ({ name, id: findTag(library, name) }));
  const examples = (['train', 'valid'] as const).flatMap((split) => examplesIn(library, split, '1', tags, 'id AS key'));
  return new Map(examples.map(({ key, cells }) => [key, cells]));
}

/** A few of the articles that a training would learn from, to time it by. */
export function workload(library: Library) {
  const scope = scopeOf(library);
  const tags = library.rows<Tag>(
    'SELECT id, name FROM tags WHERE id IN (SELECT tag_id FROM decisions WHERE confirmed = 1)',
  );
  const keys = library.column<number>(`SELECT id FROM articles WHERE ${LABELLED} AND ${scope} AND split IS NOT 'test'`);
  const some = keys.filter((_, i) => i % Math.ceil(keys.length / TIMED_ARTICLES) === 0);
  return {
    labels: tags.map(({ name }) => name),
    articles: keys.length,
    sample: examplesWhere(library, `id IN (${some.join()})`, tags),
  };
}

/** Splits must have been given first. `kept` are a parent model's tags, which need no example here. */
export function trainingData(library: Library, kept: string[] = []): Dataset {
  if (!library.value('SELECT 1 FROM decisions WHERE confirmed = 1')) throw new Problem('noTaggedArticles');
  return library.read(() => {
    const scope = scopeOf(library);
    const own = tagsConfirmedIn(library, 'train', scope);
    if (own.length === 0) throw new Problem('noTrainingArticles');
    const tags = [
      ...kept.map((name) => ({ name, id: findTag(library, name) })),
      ...own.filter(({ name }) => !kept.includes(name)),
    ];
    const labels = tags.map(({ name }) => name);
    return {
      labels,
      descriptions: tags.map(
        ({ id = 0 }) => library.value<string>('SELECT description FROM tags WHERE id = ?', id) ?? '',
      ),
      train: examplesIn(library, 'train', scope, tags),
      valid: examplesIn(library, 'valid', scope, tags),
      ...testDataFor(library, labels, scope),
      unlabelled: library.rows(`
        SELECT ${TEXT} FROM articles WHERE NOT ${LABELLED} AND ${scope}
          AND NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split IS NOT NULL)
        ORDER BY id DESC LIMIT ${MOST_UNLABELLED}`),
    };
  });
}
