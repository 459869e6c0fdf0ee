// The ways in which a word that was typed with no quotation marks may be written.
import { plainText } from '../../../shared/fold-text';
import type { Spelling } from '../../../shared/query/spellings';
import { englishWord } from './english-words';
import { isNameToo, wordForms } from './word-forms';

/** These are found with and without their full stops, however they are typed. Others must be typed in capitals. */
const INITIALS = new Set(['us', 'usa', 'uk', 'eu', 'un', 'uae']);

function initialSpellings(text: string): Spelling[] | undefined {
  const letters = text.replaceAll('.', '');
  const isKnown = INITIALS.has(letters.toLowerCase());
  if (!/^([a-z]\.){1,3}[a-z]\.?$/i.test(text) && !isKnown && !/^[A-Z]{2,4}$/.test(text)) return undefined;
  const capitals = letters.toUpperCase();
  const dotted = capitals.split('').join('.');
  const isWord = text !== 'us' && (capitals === 'US' || (text !== letters && englishWord(letters.toLowerCase())));
  return [
    { text: capitals, ...(isWord && { isLiteral: true }) },
    { text: dotted, ...(!isKnown && text === letters && { isLiteral: true }) },
  ];
}

export function spellingsOf(value: string): Spelling[] {
  const text = plainText(value).text;
  if (!/[\p{L}\p{N}]/u.test(text)) return [{ text: value }];
  const [, prefix] = /^(.*[\p{L}\p{N}]{2})\*$/u.exec(text) ?? [];
  if (prefix) return [{ text: prefix, isPrefix: true }];
  const initials = initialSpellings(text);
  if (initials) return text.length > 2 && !text.includes('.') ? [...initials, ...formsOf(text).slice(1)] : initials;
  return formsOf(text);
}

/** The last word of write-down takes the forms. */
function formsOf(text: string): Spelling[] {
  const [, opening, word] = /^(.*-|)([a-z]+)(?:'s)?$/i.exec(text) ?? [];
  if (!word || (opening && word.length < 3) || isNameToo(text)) return [{ text }];
  const forms = wordForms(word.toLowerCase());
  // Only an abbreviation's plural has its own capitals: ETFs.
  const real = forms.filter(
    (form, i) => i === 0 || !/^[A-Z]+$/.test(word) || englishWord(form) || form === `${forms[0]}s`,
  );
  const joined =
    opening?.endsWith('-') && /^[a-z]+-$/i.test(opening) ? real.map((form) => opening.slice(0, -1) + form) : [];
  const singular = /^[A-Z]{2,}s$/.test(word) ? [word.slice(0, -1)] : [];
  return [...real.map((form) => opening + form), ...joined, ...singular].map((own) => ({ text: own }));
}
