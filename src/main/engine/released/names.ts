// A blend adds a bonus where an article says a tag's name.
import { tokenize, type Tokens } from '../../ml/text/tokenize';
import { finderOf } from './hidden-names';
import type { Logits } from '../../ml/examples';

/** Spaces mark the ends of words, except in Chinese, where the splitter may cut a name either way. */
const searchable = (words: string) => ` ${words} `.replaceAll(/(?<=\p{Script=Han}) | (?=\p{Script=Han})/gu, '');

export const phraseOf = (name: string) => searchable(tokenize({ title: name, body: '' }).title);

function namesIn({ title, body }: Tokens, finders: ReturnType<typeof finderOf>[]): boolean[] {
  const text = `${searchable(title)}\n${searchable(body)}`;
  return finders.map((isIn) => isIn(text));
}

export function withNames(
  logits: Logits,
  articles: Tokens[],
  { phrases, bonuses }: { phrases: string[]; bonuses: ArrayLike<number> },
): Logits {
  const finders = phrases.map(finderOf);
  return logits.map((row, article) => {
    const said = namesIn(articles[article]!, finders);
    return row.map((logit, label) => (said[label] ? logit + bonuses[label]! : logit));
  });
}
