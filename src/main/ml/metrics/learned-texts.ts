// How a model file tells which articles it learned from, without holding their text.
import { crc32 } from 'node:zlib';
import { Cell, type Text } from '../../../shared/examples';

/** A trip through a spreadsheet may cut a long article short. */
const MARKED_CHARACTERS = 2000;

/** The same for an article whose spacing, case or punctuation has changed, or whose headline has joined its body. */
export const textMark = ({ title, body }: Text) =>
  crc32(
    `${title}${body}`
      .slice(0, 2 * MARKED_CHARACTERS)
      .normalize('NFKC')
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}]+/gu, '')
      .slice(0, MARKED_CHARACTERS),
  ) | 0;

/** A fine-tuned model has also learned from whatever its parent did. */
export const textMarks = (texts: Text[], parents: Iterable<number> = []) =>
  Int32Array.from(new Set([...texts.map(textMark), ...parents])).sort();

/** Of an article with its tags, so that a correction changes it. */
export const fingerprint = ({ title, body }: Text, cells: Uint8Array) =>
  // Which undecided cells stand in as negatives changes from one training to the next.
  crc32(
    cells.includes(Cell.weakNegative)
      ? cells.map((cell) => (cell === Cell.weakNegative ? Cell.undecided : cell))
      : cells,
    crc32(`${title}\n${body}`),
  ) | 0;
