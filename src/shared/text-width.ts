/** About how wide Arial and the Chinese fonts set each kind of character, in ems. */
const WIDTHS: [RegExp, number][] = [
  [/[ijl'’‘|]/, 0.23],
  [/[ ftI.,:;!/]/, 0.28],
  [/[r()"“”·-]/, 0.34],
  [/[mwMW%]/, 0.85],
  [/[A-Z&]/, 0.69],
  [/[cksvxyz]/, 0.5],
  [/[ -\u2013]/, 0.56],
];

const WIDTH_BY_CODE = Array.from(
  { length: 0x2020 },
  (_, code) => WIDTHS.find(([kind]) => kind.test(String.fromCharCode(code)))?.[1] ?? 1,
);

/** In ems. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += WIDTH_BY_CODE[character.charCodeAt(0)] ?? 1;
  return width;
}

/** At the end of a clause if it can be, and else of a word. */
export function cutShort(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let used = 1;
  const start = Array.from(text.slice(0, 5 * width))
    .filter((character) => (used += widthOf(character)) <= width)
    .join('');
  const clauses = /^.*(?=[，；、]|[,;] )/.exec(start)?.[0] ?? '';
  return `${clauses.length > start.length / 2 ? clauses : start.replace(/(?: \p{Ll}{1,3})* \S{0,20}$|[\d.,]+$/u, '')}…`;
}
