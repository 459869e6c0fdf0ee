import { Problem } from '../../../shared/problem';

const OTHER_SPELLINGS: Record<string, string> = {
  htm: 'html',
  markdown: 'md',
  ndjson: 'jsonl',
  'ndjson.gz': 'jsonl.gz',
};

/** The one of these formats that the file's extension names. */
export function requireFormat<Format extends string>(file: string, formats: readonly Format[]): Format {
  const extension = /\.(\w+(?:\.gz)?)$/.exec(file.toLowerCase())?.[1] ?? '';
  const format = formats.find((known) => known === (OTHER_SPELLINGS[extension] ?? extension));
  if (!format) throw new Problem('formatUnsupported', { file, extensions: `.${formats.join(', .')}` });
  return format;
}
