import type { Split } from '../../../shared/articles';
import { chunks } from '../../../shared/chunks';
import { Cell, type Dataset, type Example } from '../../../shared/examples';
import { Problem } from '../../../shared/problem';
import { writeDataset, type DatasetOutline } from '../../ml/dataset-file';
import type { Library } from '../db/library';
import { IS_SAMPLE, learnsFromSample } from '../sources/sample';
import { findTag } from '../triage/tags';

/** Word vectors gain little from more, and the newest say most. */
const MOST_UNLABELLED = 50_000;
/** A smaller test split would say little, and its library cannot spare the articles. */
const ENOUGH_TO_TEST = 300;
const TIMED_ARTICLES = 400;
const PAGE = 1000;
const LABELLED = '(reviewed_through IS NOT NULL OR id IN (SELECT article_id FROM decisions))';
const TEXT = 'id AS key, title, body, (SELECT min(id) FROM articles copy WHERE copy.story = articles.story) AS story';

interface Tag {
  /** Absent for a model's label that the library does not have. */
  id?: number;
  name: string;
}

export const scopeOf = (library: Library) => (learnsFromSample(library) ? '1' : `NOT ${IS_SAMPLE}`);

const tagsConfirmedIn = (library: Library, split: Split, scope: string) =>
  library.rows<Required<Tag>>(
    `SELECT id, name FROM tags WHERE id IN (
      SELECT tag_id FROM decisions JOIN articles ON articles.id = article_id WHERE confirmed = 1 AND split = ? AND ${scope})
    ORDER BY id`,
    split,
  );

/** Only decisions and reviews fill the cells. Suggestions never do. */
export function examplesWhere(
  library: Library,
  where: string,
  tags: Tag[],
  { columns = TEXT, values = [] as string[] } = {},
): Example[] {
  const labelOf = new Map(tags.map(({ id }, label) => [id, label]));
  const rows = library.rows<Omit<Example, 'cells'> & { through: number | null; decisions: string; undecided: string }>(
    `SELECT ${columns}, reviewed_through AS through,
      (SELECT json_group_array(json_array(tag_id, confirmed)) FROM decisions WHERE article_id = articles.id) AS decisions,
      (SELECT json_group_array(tag_id) FROM undecided WHERE article_id = articles.id) AS undecided
    FROM articles WHERE ${where} ORDER BY id`,
    ...values,
  );
  const blanks = new Map<number, Uint8Array>();
  /** Of an article that was reviewed while this tag was the newest, before its own decisions. */
  function blankCells(newest: number): Uint8Array {
    if (!blanks.has(newest))
      blanks.set(
        newest,
        Uint8Array.from(tags, ({ id = Infinity }) => (id <= newest ? Cell.negative : Cell.undecided)),
      );
    return blanks.get(newest)!;
  }
  return rows.map(({ through, decisions, undecided, ...text }) => {
    const cells = blankCells(through ?? 0).slice();
    for (const tag of JSON.parse(undecided) as number[])
      if (labelOf.has(tag)) cells[labelOf.get(tag)!] = Cell.undecided;
    for (const [tag, confirmed] of JSON.parse(decisions) as [number, number][]) {
      if (labelOf.has(tag)) cells[labelOf.get(tag)!] = confirmed ? Cell.positive : Cell.negative;
    }
    return { ...text, cells, isReviewed: through !== null };
  });
}

const labelledIn = (split: Split, scope: string) => `split = '${split}' AND ${LABELLED} AND ${scope}`;

/** A model's labels, followed by any tags in the test split that the model does not know. */
const testTags = (library: Library, labels: string[], scope: string) =>
  withFirst(library, labels, tagsConfirmedIn(library, 'test', scope));

const namesOf = (tags: Tag[]) => tags.map(({ name }) => name);

export const testData = (library: Library, labels: string[]): Pick<Dataset, 'testLabels' | 'test'> =>
  library.read(() => {
    const scope = scopeOf(library);
    const tags = testTags(library, labels, scope);
    return { testLabels: namesOf(tags), test: examplesWhere(library, labelledIn('test', scope), tags) };
  });

/** What is now known about these tags on the articles that have been decided on. */
export function knownCells(library: Library, names: string[]): Map<number, Uint8Array> {
  const tags = names.map((name) => ({ name, id: findTag(library, name) }));
  const examples = examplesWhere(library, `${LABELLED} AND NOT (split IS 'test' AND split_given)`, tags, {
    columns: 'id AS key',
  });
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

/** Whether the library is so small that a model which can be cross-validated learns from the test split too. */
export function learnsFromTest(library: Library, scope: string): boolean {
  const given = library.column<number>(
    `SELECT split_given FROM articles INDEXED BY articles_by_review WHERE reviewed_through >= 0 AND split = 'test' AND ${scope} LIMIT ${ENOUGH_TO_TEST}`,
  );
  return given.length < ENOUGH_TO_TEST && !given.includes(1);
}

const withFirst = (library: Library, first: string[], tags: Tag[]): Tag[] => {
  const known = first.map((name) => ({ name, id: findTag(library, name) }));
  return [...known, ...tags.filter(({ id }) => !known.some((tag) => tag.id === id))];
};

/** Every tag, with or without examples, but for those that only a sample which is left out has. */
export const tagsToLearn = (library: Library, scope: string, first: string[] = []) =>
  withFirst(
    library,
    first,
    library.rows<Tag>(`SELECT id, name FROM tags t WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE tag_id = t.id AND confirmed = 1)
      OR EXISTS (SELECT 1 FROM decisions CROSS JOIN articles ON articles.id = article_id WHERE tag_id = t.id AND confirmed = 1 AND ${scope})
      ORDER BY id`),
  );

export const descriptionsOf = (library: Library, tags: Tag[]) =>
  tags.map(({ id = 0 }) => library.value<string>('SELECT description FROM tags WHERE id = ?', id) ?? '');

export interface TrainingScope {
  /** A parent model's tags, which need no example here. */
  kept?: string[];
  /** Such a model takes every tag, and in a small library every article. */
  fromNames?: boolean;
}

/** `read` is given a condition that picks one page's articles. */
function paged<T>(keyLists: number[][], read: (where: string) => T[]) {
  function* pages() {
    for (const keys of keyLists) for (const page of chunks(keys, PAGE)) yield read(`id IN (${page.join()})`);
  }
  return { count: keyLists.flat().length, pages: pages() };
}

/** Splits must have been given first. */
export function writeTrainingData(
  library: Library,
  file: string,
  { kept = [], fromNames = false }: TrainingScope = {},
): DatasetOutline {
  return library.read(() => {
    const scope = scopeOf(library);
    const own = fromNames ? tagsToLearn(library, scope) : tagsConfirmedIn(library, 'train', scope);
    if (own.length === 0)
      throw new Problem(
        library.value('SELECT 1 FROM decisions WHERE confirmed = 1') ? 'noTrainingArticles' : 'noTaggedArticles',
      );
    const tags = withFirst(library, kept, own);
    const tested = testTags(library, namesOf(tags), scope);
    const examplesIn = (splits: Split[], cellsFor: Tag[]) =>
      paged(
        splits.map((split) =>
          library.column<number>(`SELECT id FROM articles WHERE ${labelledIn(split, scope)} ORDER BY id`),
        ),
        (where) => examplesWhere(library, where, cellsFor),
      );
    const unlabelled = library.column<number>(`
      SELECT id FROM articles WHERE NOT ${LABELLED} AND ${scope}
        AND NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = articles.story AND copy.split IS NOT NULL)
      ORDER BY id DESC LIMIT ${MOST_UNLABELLED}`);
    return writeDataset(file, {
      labels: namesOf(tags),
      descriptions: descriptionsOf(library, tags),
      testLabels: namesOf(tested),
      train: examplesIn(fromNames && learnsFromTest(library, scope) ? ['train', 'test'] : ['train'], tags),
      valid: examplesIn(['valid'], tags),
      test: examplesIn(['test'], tested),
      unlabelled: paged([unlabelled], (where) =>
        library.rows<Dataset['unlabelled'][0]>(`SELECT ${TEXT} FROM articles WHERE ${where} ORDER BY id DESC`),
      ),
    });
  });
}
