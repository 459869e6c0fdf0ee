import { Problem } from '../../shared/problem';
import { findFields, hasText, pickFields, unusedHeaders, type Field } from './columns';
import type { Rows } from './rows';

function parseObject(line: string): object | undefined {
  try {
    // A long number would lose its last digits.
    const value: unknown = JSON.parse(line.replace(/("id"\s*:\s*)(\d{16,})(?=\s*[,}])/i, '$1"$2"'));
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function parseJsonLines(text: string, file: string): Rows {
  const result: Omit<Rows, 'unusedColumns'> = { rows: [], faults: [] };
  if (/^\s*\[\s*\{/.test(text)) throw new Problem('fileIsJsonArray', { file });
  const layouts = new Map<string, Map<Field, number>>();
  text.split(/\r*\n|\r/).forEach((raw, index) => {
    const [line, content] = [index + 1, raw.trim().replace(/,$/, '')];
    if (content === '') return;
    const record = parseObject(content);
    if (!record) return void result.faults.push({ line, reason: { code: 'rowNotJson' } });

    const keys = Object.keys(record);
    const layout = keys.join('\0');
    const fields = layouts.get(layout) ?? layouts.set(layout, findFields(keys)).get(layout)!;
    if (fields.size === 0) result.faults.push({ line, reason: { code: 'rowHasNoText' } });
    else result.rows.push({ line, fields: pickFields(fields, Object.values(record)) });
  });
  if (layouts.size > 0 && ![...layouts.values()].some(hasText)) throw new Problem('noTextColumn', { file });
  const unused = [...layouts].flatMap(([layout, fields]) => unusedHeaders(layout.split('\0'), fields.values()));
  return { ...result, unusedColumns: [...new Set(unused)] };
}
