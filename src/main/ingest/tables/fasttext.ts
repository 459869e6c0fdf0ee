// fastText's training files: an article a line, with a word such as `__label__deals` for each tag.
import { basename } from 'node:path';
import { streamLines } from './lines';
import { headerOf } from './columns';
import type { Table } from './table';

const LABEL = /__label__((?:(?!__label__)\S)*[^\s,_])_*?[,\s]*/g;
const LABELLED_LINE = /^\s*__label__\S|__label__\S+\s*$/;

/** `lines` are the first of a file. */
export function isFastText(lines: string[]): boolean {
  const filled = lines.filter((line) => line.trim());
  return filled.filter((line) => LABELLED_LINE.test(line)).length >= Math.max(1, filled.length / 2);
}

export function openFastText(file: string, encoding: string): Table {
  const header = headerOf(['text', 'labels'], {});
  return {
    encoding,
    async *rows() {
      for await (const [line, number] of streamLines(file, encoding)) {
        const labels = Array.from(line.matchAll(LABEL), ([, name]) => name);
        const cells = [line.replaceAll(LABEL, ''), labels.length > 0 ? labels : null];
        yield { where: `${basename(file)}:${number}`, header, cells };
      }
    },
  };
}
