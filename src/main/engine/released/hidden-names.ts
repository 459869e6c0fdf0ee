// A blend looks in the text for the name that each tag had in training. Once the tag has another name, the model's file
// holds only a hash of that phrase, which finds the same articles.
import { hash } from 'node:crypto';
import { foldText } from '../../../shared/fold-text';

/** The phrase's length, its rolling hash, and its digest. No word starts with this sign. */
const HIDDEN = /^#(\d{1,6}):(\d{1,5}):([\da-f]{32})$/;
const BASE = 31;
const LOW_BITS = 0xffff;

const digestOf = (phrase: string) => hash('sha256', `tagwire name\0${phrase}`).slice(0, 32);

/** Whether `test` holds for any stretch of this length. The rolling hash spares nearly all of them a digest. */
function someStretch(text: string, length: number, test: (rolling: number, start: number) => boolean): boolean {
  let [rolling, power] = [0, 1];
  for (let end = 0; end < text.length; end++) {
    rolling = BASE * rolling + text.charCodeAt(end);
    if (end < length) power = (BASE * power) & LOW_BITS;
    else rolling -= Math.imul(power, text.charCodeAt(end - length));
    rolling &= LOW_BITS;
    if (end + 1 >= length && test(rolling, end + 1 - length)) return true;
  }
  return false;
}

function hidden(phrase: string): string {
  const rolling = phrase.split('').reduce((sum, unit) => (BASE * sum + unit.charCodeAt(0)) & LOW_BITS, 0);
  return `#${phrase.length}:${rolling}:${digestOf(phrase)}`;
}

/** Tells whether a text holds the phrase, hidden or not. */
export function finderOf(phrase: string): (text: string) => boolean {
  const match = HIDDEN.exec(phrase);
  if (!match) return phrase.trim() === '' ? () => false : (text) => text.includes(phrase);
  const [length, rolling, digest] = [Number(match[1]), Number(match[2]), match[3]];
  return (text) =>
    someStretch(
      text,
      length,
      (own, start) => own === rolling && digestOf(text.slice(start, start + length)) === digest,
    );
}

/** This goes without the tokenizer, which is slow to load. A name that it fails to recognise is hidden, which does no harm. */
function spells(phrase: string, name: string): boolean {
  const folded = foldText(name);
  return [folded, folded.replaceAll(/[^\p{L}\p{N}]+/gu, ' ').trim()].includes(phrase.trim());
}

/** Takes the vocabulary of a blend, which ends with a phrase for each label. A deleted tag's label has no name. */
export function withoutFormerNames(vocabulary: string[], labels: { name: string }[]): string[] {
  const start = vocabulary.length - labels.length;
  const phrases = vocabulary.slice(start).map((phrase, label) => {
    const { name } = labels[label]!;
    if (name === '' || phrase.trim() === '') return '';
    return HIDDEN.test(phrase) || spells(phrase, name) ? phrase : hidden(phrase);
  });
  return vocabulary.slice(0, start).concat(phrases);
}
