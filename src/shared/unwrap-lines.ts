const LINE = { least: 40, most: 80 };
/** A lower-case word goes on a sentence. Any word does after a full line, unless that ends one or is a table's. */
const SOFT_BREAK = new RegExp(
  String.raw`(?<=[\p{L}\d,]) ?\n(?=\p{Ll})|(?<=^(?:(?!\S {2}).){${LINE.least},}[\p{L},]) ?\n(?=[\p{Script=Latin}\d])`,
  'gmu',
);

/** Wire copy and e-mail come cut into short lines, which look ragged in any other width. */
export function unwrapLines(text: string): string {
  const lines = text.split('\n');
  const isWrapped =
    lines.every(({ length }) => length <= LINE.most) &&
    lines.filter((line) => /^\p{Ll}/u.test(line)).length > lines.length / 4;
  return isWrapped ? text.replaceAll(SOFT_BREAK, ' ') : text;
}
