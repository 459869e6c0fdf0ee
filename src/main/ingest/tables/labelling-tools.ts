// What is particular to the exports of Label Studio, Prodigy and doccano.
import { isRecord, parseJson, recordIn } from './json-values';

type Tool = 'labelStudio' | 'prodigy' | 'doccano' | undefined;

export const PRODIGY_ANSWER = /^(accept|reject|ignore)$/i;
/** What Label Studio's templates, and most of its users, call a question. */
export const USUAL_QUESTION =
  /choice|sentiment|topic|categor|class|intent|taxonomy|label|tag|主题|分类|类别|标签|情感/i;

export function labellingToolOf(names: string[]): Tool {
  const has = (wanted: string) => names.some((name) => name.trim().toLowerCase() === wanted);
  if (has('annotation_id') || (has('annotator') && has('lead_time'))) return 'labelStudio';
  if (has('answer')) return 'prodigy';
  return has('comments') && has('label') ? 'doccano' : undefined;
}

/** Whether a column is about the labelling, such as when it was done, and not about the article. */
export const isBookkeeping = (tool: Tool, name: string) =>
  tool === 'labelStudio'
    ? /^(annotation_id|annotator|lead_time|agreement|(created|updated)_(at|by))$/.test(name)
    : tool === 'prodigy' && name.startsWith('_');

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A cell that has been through a spreadsheet or a script may have quotation marks and other strays around it. */
const CHOICES_START = /^[^{]{0,12}\{\s*\\?["']+(choices|taxonomy)\\?["']+\s*:/;

export const looksLikeChoices = (cell: unknown): cell is string => typeof cell === 'string' && CHOICES_START.test(cell);

function answersIn(cell: string): unknown {
  const inner = cell.slice(cell.indexOf('{'), cell.lastIndexOf('}') + 1);
  return parseJson(`[${inner}]`) ?? recordIn(inner) ?? parseJson(`[${inner.replaceAll(/""|\\"/g, '"')}]`);
}

/** The tags in `{"choices": […]}`, or the last of each path in `{"taxonomy": [[…]]}`. Undefined for anything else. */
export function choicesIn(cell: unknown): unknown[] | undefined {
  const value = looksLikeChoices(cell) ? answersIn(cell) : cell;
  if (typeof value !== 'object') return undefined;
  const answers = [value]
    .flat()
    .filter(isRecord)
    .filter((one) => Array.isArray(one.choices ?? one.taxonomy));
  if (answers.length === 0) return undefined;
  return answers.flatMap(({ choices, taxonomy }) => [
    ...listOf(choices),
    ...listOf(taxonomy).map((path) => [path].flat().at(-1)),
  ]);
}

/** A task as Label Studio's own CSV has it: the data, and a column for each question. A model's predictions are left out. */
function fromLabelStudio({ id, data, annotations, completions }: Record<string, unknown>) {
  const done = listOf(annotations ?? completions)
    .filter(isRecord)
    .filter(({ was_cancelled, skipped }) => !was_cancelled && !skipped);
  const trusted = done.some(({ ground_truth }) => ground_truth)
    ? done.filter(({ ground_truth }) => ground_truth)
    : done;
  const results = trusted.flatMap(({ result }) => listOf(result)).filter(isRecord);
  const answers = new Map<string, { choices: unknown[] }>();
  for (const { from_name: question, value } of results) {
    // One with a start is about a passage, and not the article.
    const choices = isRecord(value) && !('start' in value) && choicesIn(value);
    const name = typeof question === 'string' ? question : 'labels';
    if (choices) answers.set(name, { choices: [...(answers.get(name)?.choices ?? []), ...choices] });
  }
  // It was submitted with nothing chosen.
  if (trusted.length > 0 && results.length === 0) answers.set('labels', { choices: [] });
  return { id, ...(data as object), ...Object.fromEntries(answers) };
}

/** Prodigy lists the ids of the chosen options, which may be mere numbers. */
function fromProdigyChoice({ options, accept, ...rest }: Record<string, unknown>) {
  const names = new Map(
    listOf(options)
      .filter(isRecord)
      .map(({ id, text }) => [id, text]),
  );
  const nameOf = (id: unknown) => (/^\d+$/.test(String(id)) ? (names.get(id) ?? id) : id);
  return { ...rest, accept: listOf(accept).map(nameOf) };
}

/** A labelling tool's record as a plain one. Any other stays as it is. */
export function plainRecord(record: Record<string, unknown>): Record<string, unknown> {
  if (isRecord(record.data) && Array.isArray(record.annotations ?? record.completions ?? record.predictions))
    return fromLabelStudio(record);
  return 'answer' in record && Array.isArray(record.options) ? fromProdigyChoice(record) : record;
}
