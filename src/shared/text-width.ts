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

/** In ems. */
export const widthOf = (text: string) =>
  Array.from(text).reduce((sum, character) => sum + (WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? 1), 0);
