// Prodigy and Label Studio write a row for each answer, so several rows may speak of one article.
import type { IncomingArticle } from '../../../shared/articles';
import type { Layout } from '../../../shared/importing';
import { isMadeId, isSkipped, madeId, type Item } from '../article';
import { labellingToolOf } from './labelling-tools';
import { isFault, type Row, type Table } from './table';

interface Task {
  details: Pick<IncomingArticle, 'id' | 'source' | 'url' | 'published'>;
  /** By tag, each annotator's last answer. */
  answers: Map<string, Map<unknown, boolean>>;
  isReported?: boolean;
}

export function hasAnnotators({ columns }: Layout): boolean {
  const names = columns.map(({ name }) => name);
  return labellingToolOf(names) === 'labelStudio' || names.includes('_input_hash') || names.includes('_annotator_id');
}

const cellNamed = ({ header, cells }: Row, ...names: string[]) =>
  names.map((name) => cells[header.names.indexOf(name)]).find(Boolean);

/** Prodigy's hash is short enough for two texts to share it. */
const keyOf = (row: Row, { id, title, body }: IncomingArticle) =>
  madeId(cellNamed(row, '_input_hash') ?? id, title, body);

async function tasksIn(table: Table, read: (row: Row) => Item): Promise<Map<string, Task>> {
  const tasks = new Map<string, Task>();
  for await (const row of table.rows()) {
    if (isFault(row)) continue;
    const article = read(row);
    if (isSkipped(article)) continue;
    const { id, source, url, published, confirmed, rejected } = article;
    const key = keyOf(row, article);
    if (!tasks.has(key)) tasks.set(key, { details: { id, source, url, published }, answers: new Map() });
    const { details, answers } = tasks.get(key)!;
    if (isMadeId(details.id) && !isMadeId(id)) details.id = id;
    details.source ??= source;
    details.url ??= url;
    details.published ??= published;
    const annotator = cellNamed(row, '_annotator_id', '_session_id', 'annotator');
    for (const tag of [...rejected, ...confirmed])
      answers.set(tag, (answers.get(tag) ?? new Map<unknown, boolean>()).set(annotator, confirmed.includes(tag)));
  }
  return tasks;
}

/** Above 0 if most say yes, below 0 if most say no. */
export const balanceOf = (answers: Iterable<boolean>) => [...answers].reduce((sum, yes) => sum + (yes ? 1 : -1), 0);

/** The rows of one task share its details. Where annotators differ, most of them decide, and a tie is listed. */
export async function* reconciled(table: Table, read: (row: Row) => Item): AsyncGenerator<Item> {
  const tasks = await tasksIn(table, read);
  for await (const row of table.rows()) {
    const article = isFault(row) ? row : read(row);
    if (isFault(row) || isSkipped(article)) {
      yield article;
      continue;
    }
    // The file may have grown since it was first read.
    const task = tasks.get(keyOf(row, article));
    const disputed = [...(task?.answers ?? [])].filter(([, answers]) => new Set(answers.values()).size > 1);
    const having = (sign: number) =>
      disputed.filter(([, answers]) => Math.sign(balanceOf(answers.values())) === sign).map(([tag]) => tag);
    const agreed = (tags: string[]) => tags.filter((tag) => !disputed.some(([own]) => own === tag));
    const tied = having(0);
    yield {
      ...article,
      ...task?.details,
      confirmed: [...agreed(article.confirmed), ...having(1)],
      rejected: [...agreed(article.rejected), ...having(-1)],
      undecided: article.undecided && [...article.undecided, ...tied],
    };
    if (!task || task.isReported || tied.length === 0) continue;
    task.isReported = true;
    yield { where: row.where, reason: { code: 'annotatorsDisagree', values: { tags: tied.join(', ') } } };
  }
}
