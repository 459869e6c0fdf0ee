// Every imported character passes through here, and a table is several times as quick as a pattern's Unicode classes.

export const [CHINESE, LETTER_OR_NUMBER, PUNCTUATION] = [1, 2, 4];
const KNOWN = 8;
const kinds = new Uint8Array(0x110000);

function classify(character: string): number {
  const flag = (pattern: RegExp, kind: number) => (pattern.test(character) ? kind : 0);
  return (
    KNOWN | flag(/\p{Script=Han}/u, CHINESE) | flag(/[\p{L}\p{N}]/u, LETTER_OR_NUMBER) | flag(/\p{P}/u, PUNCTUATION)
  );
}

/** The sum of the kinds that a code point is of. */
export const kindOf = (code: number) => (kinds[code] ||= classify(String.fromCodePoint(code)));

export const widthOf = (code: number) => (code > 0xffff ? 2 : 1);

/** Makes a text from code points, with no string for each. */
export class TextBuilder {
  private readonly units: Uint16Array;
  private readonly bytes: Buffer;
  private length = 0;

  /** `most` is in UTF-16 units. */
  constructor(most: number) {
    this.bytes = Buffer.allocUnsafe(2 * most);
    this.units = new Uint16Array(this.bytes.buffer, this.bytes.byteOffset, most);
  }

  add(code: number): void {
    if (code > 0xffff) this.units[this.length++] = 0xd7c0 + (code >> 10);
    this.units[this.length++] = code > 0xffff ? 0xdc00 + (code & 0x3ff) : code;
  }

  toString(): string {
    return this.bytes.toString('utf16le', 0, 2 * this.length);
  }
}

export function lettersAndNumbersOf(text: string): string {
  const kept = new TextBuilder(text.length);
  for (let at = 0; at < text.length;) {
    const code = text.codePointAt(at)!;
    if (kindOf(code) & LETTER_OR_NUMBER) kept.add(code);
    at += widthOf(code);
  }
  return kept.toString();
}
