export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A string, which is kept, or one of the bare words that Python writes for a missing number. */
const STRING_OR_NAN = /("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g;

/** Undefined if the text is not JSON. A long id stays text, since as a number it would lose its last digits. */
export function parseJson(text: string): unknown {
  try {
    const exact = text.replaceAll(/(id"\s*:\s*)(\d{16,})(?=\s*[,}])/gi, '$1"$2"');
    return JSON.parse(
      /: ?(NaN|-?Infinity)\s*[,}]/.test(text)
        ? exact.replaceAll(STRING_OR_NAN, (_, kept?: string) => kept ?? 'null')
        : exact,
    );
  } catch {
    return undefined;
  }
}
