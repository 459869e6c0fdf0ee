export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A string, which is kept, or one of the bare words that Python writes for a missing number. */
const STRING_OR_NAN = /("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g;

function strictJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined if the text is not JSON. A long id stays text, since as a number it would lose its last digits. */
export function parseJson(text: string): unknown {
  const exact = /\d{16}/.test(text) ? text.replaceAll(/(id"\s*:\s*)(\d{16,})(?=\s*[,}])/gi, '$1"$2"') : text;
  const value = strictJson(exact);
  if (value !== undefined || !/: ?(NaN|-?Infinity)\s*[,}]/.test(text)) return value;
  return strictJson(exact.replaceAll(STRING_OR_NAN, (_, kept?: string) => kept ?? 'null'));
}

/** The line at which a text stops being JSON, as far as the parser tells. */
export function lineOfFault(text: string): number {
  try {
    JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const [, position, before = '', around] = /position (\d+)|, (\.{3})?"(.*)"(?:\.{3})? is not/s.exec(message) ?? [];
    // It gives a position, or else quotes from ten characters before the fault.
    const at = position ? Number(position) : around ? text.indexOf(around) + (before ? 10 : 0) : text.length;
    return text.slice(0, at).split('\n').length;
  }
  return 1;
}

const PYTHON_PART = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\b(None|nan|True|False)\b/g;
const PYTHON_ESCAPE = /\\(?:x(\w\w)|u(\w{4})|U(\w{8})|(.))/g;
const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', n: '\n', t: '\t', r: '\r' };

/** A cell that holds an object, as JSON or as Python prints it, which is what pandas writes to a table. */
export function recordIn(cell: unknown): Record<string, unknown> | undefined {
  if (typeof cell !== 'string' || !/^\{\s*['"]/.test(cell)) return undefined;
  const unescaped = (_: string, byte?: string, short?: string, long?: string, letter = '') =>
    letter
      ? (PYTHON_WORDS[letter] ?? letter)
      : String.fromCodePoint(Math.min(0x10ffff, Number(`0x${byte ?? short ?? long}`) || 0xfffd));
  const asJson = (_: string, single?: string, double?: string, word?: string) =>
    word ? (PYTHON_WORDS[word] ?? 'null') : JSON.stringify((single ?? double!).replaceAll(PYTHON_ESCAPE, unescaped));
  const value = parseJson(cell) ?? parseJson(cell.replaceAll(PYTHON_PART, asJson));
  return isRecord(value) ? value : undefined;
}
