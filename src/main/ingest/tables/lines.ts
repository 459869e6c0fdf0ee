import { LIMITS } from '../../../shared/limits';
import { Problem } from '../../../shared/problem';
import { streamText } from '../decode';
import { MOST_LINES_ABOVE } from './grid';

const MOST_TOP_CHARACTERS = 1_000_000;

/** The lines among which a header may be. The last may be cut short. */
export async function topLines(file: string, encoding: string): Promise<string[]> {
  let text = '';
  for await (const piece of streamText(file, encoding)) {
    text += piece;
    if (text.length > MOST_TOP_CHARACTERS || text.split('\n', MOST_LINES_ABOVE + 1).length > MOST_LINES_ABOVE) break;
  }
  return text.split('\n', MOST_LINES_ABOVE);
}

/** Each line that is not empty, trimmed, with its number. */
export async function* streamLines(file: string, encoding: string): AsyncGenerator<[string, number]> {
  let [rest, number] = ['', 0];
  for await (const piece of streamText(file, encoding)) {
    const lines = piece.split('\n');
    lines[0] = rest + lines[0]!;
    rest = lines.pop()!;
    if (rest.length > LIMITS.rowCharacters) throw new Problem('lineTooLong', { file, limit: LIMITS.rowCharacters });
    for (const line of lines) if ((number++, line.trim())) yield [line.trim(), number];
  }
  if (rest.trim()) yield [rest.trim(), number + 1];
}
