import { basename } from 'node:path';
import type { TableOptions, SkippedRow } from '../../../shared/importing';
import { LIMITS } from '../../../shared/limits';
import { Problem } from '../../../shared/problem';
import { streamText } from '../decode';
import { hasText, headerOf, type Header } from './columns';
import type { Row, Table } from './table';

/** How far into wrapping objects, such as {"data": {"items": […]}}, the list of articles is looked for. */
const DEEPEST_LIST = 4;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Undefined if the text is not JSON. A long id stays text, since as a number it would lose its last digits. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replaceAll(/("\w*id"\s*:\s*)(\d{16,})(?=\s*[,}])/gi, '$1"$2"'));
  } catch {
    return undefined;
  }
}

function rowMaker(chosen: TableOptions['columns']) {
  const headers = new Map<string, Header>();
  return (record: unknown, where: string): Row | SkippedRow => {
    if (!isRecord(record)) return { where, reason: { code: 'rowNotJson' } };
    const names = Object.keys(record);
    const key = names.join('\0');
    // A key of 0s and 1s in JSON is far likelier a property than a tag.
    if (!headers.has(key)) headers.set(key, { ...headerOf(names, chosen), perhapsFlags: [] });
    return { where, header: headers.get(key)!, cells: Object.values(record) };
  };
}

async function* linesOf(file: string, encoding: string) {
  let rest = '';
  for await (const piece of streamText(file, encoding)) {
    const lines = piece.split('\n');
    lines[0] = rest + lines[0]!;
    rest = lines.pop()!;
    if (rest.length > LIMITS.rowCharacters) throw new Problem('lineTooLong', { file, limit: LIMITS.rowCharacters });
    yield lines;
  }
  yield [rest];
}

export function openJsonLines(file: string, encoding: string, chosen: TableOptions['columns']): Table {
  const toRow = rowMaker(chosen);
  return {
    encoding,
    async *rows() {
      let line = 0;
      for await (const lines of linesOf(file, encoding)) {
        for (const raw of lines) {
          const content = raw.trim().replace(/,$/, '');
          line++;
          if (content !== '') yield toRow(parseJson(content), `${basename(file)}:${line}`);
        }
      }
    },
  };
}

/** The longest list of objects with text in them, or else the value itself. */
function recordsIn(value: unknown, chosen: TableOptions['columns']): unknown[] {
  const lists = (inner: unknown, depth: number): unknown[][] => {
    if (Array.isArray(inner)) return inner.some(isRecord) ? [inner] : [];
    return isRecord(inner) && depth < DEEPEST_LIST
      ? Object.values(inner).flatMap((part) => lists(part, depth + 1))
      : [];
  };
  const fieldsOf = (record: unknown) => headerOf(Object.keys(record ?? {}), chosen);
  if (Array.isArray(value)) return value;
  const { fields } = fieldsOf(value);
  if (fields.has('title') && fields.has('body') && fields.has('id')) return [value];
  const found = lists(value, 0).sort((a, b) => b.length - a.length);
  return (
    found.find((list) => hasText(fieldsOf(list.find(isRecord)))) ??
    (hasText(fieldsOf(value)) ? undefined : found[0]) ?? [value]
  );
}

export function openJson(file: string, encoding: string, value: unknown, chosen: TableOptions['columns']): Table {
  const toRow = rowMaker(chosen);
  const rows = recordsIn(value, chosen).map((record, i) => toRow(record, `${basename(file)} #${i + 1}`));
  return { encoding, rows: () => rows };
}
