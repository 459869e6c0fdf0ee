// A rare tag's name in the text is often better evidence than its few examples.
import { Cell, countCells } from '../../../shared/examples';
import { tokenize, type Tokens } from '../../ml/text/tokenize';
import { finderOf } from './hidden-names';
import type { Logits, TokenizedExample } from '../../ml/examples';

/** In logits, for a name that is always right and a tag with no examples. */
const MOST_BONUS = 7;
/** With this many examples a tag's name counts half, since the models have learned it. */
const EXAMPLES_FOR_HALF = 30;

/** Spaces mark the ends of words, except in Chinese, where the splitter may cut a name either way. */
const searchable = (words: string) => ` ${words} `.replaceAll(/(?<=\p{Script=Han}) | (?=\p{Script=Han})/gu, '');

export const phraseOf = (name: string) => searchable(tokenize({ title: name, body: '' }).title);

function namesIn({ title, body }: Tokens, finders: ReturnType<typeof finderOf>[]): boolean[] {
  const text = `${searchable(title)}\n${searchable(body)}`;
  return finders.map((isIn) => isIn(text));
}

/** Each name's bonus goes by how often it is borne out. `unseen` gives an example's bonuses as if it were not among them. */
export function weighNames(examples: TokenizedExample[], phrases: string[], completeness: number) {
  const counts = countCells(examples, phrases.length);
  const [said, borneOut] = [phrases.map(() => 0), phrases.map(() => 0)];
  const finders = phrases.map(finderOf);
  for (const { tokens, cells } of examples) {
    namesIn(tokens, finders).forEach((isSaid, label) => {
      if (isSaid && cells[label] !== Cell.undecided) said[label]!++;
      if (isSaid && cells[label] === Cell.positive) borneOut[label]!++;
    });
  }
  function bonus(label: number, without: number = Cell.undecided): number {
    const hits = (borneOut[label]! - Number(without === Cell.positive)) / completeness;
    const trust = Math.min(1, (hits + 0.5) / (said[label]! - Number(without !== Cell.undecided) + 1));
    return (MOST_BONUS * trust * EXAMPLES_FOR_HALF) / (EXAMPLES_FOR_HALF + counts[label]! / completeness);
  }
  return {
    bonuses: phrases.map((_, label) => bonus(label)),
    unseen: ({ cells }: TokenizedExample, label: number) => bonus(label, cells[label]),
  };
}

export function withNames(
  logits: Logits,
  articles: Tokens[],
  phrases: string[],
  bonus: (article: number, label: number) => number,
): Logits {
  const finders = phrases.map(finderOf);
  return logits.map((row, article) => {
    const said = namesIn(articles[article]!, finders);
    return row.map((logit, label) => (said[label] ? logit + bonus(article, label) : logit));
  });
}
