// The words that get a vector, commonest first in each language.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dict } from '@node-rs/jieba/dict.js';
import { foldText } from '../../src/shared/fold-text';
import { ROOT } from '../product';

const CHINESE_WORDS = 48_000;
const isChinese = (word: string) => /^\p{Script=Han}{1,4}$/u.test(word) && foldText(word) === word;

/** The dictionary is old, and the encoder's own pieces add newer words. */
export function chineseWords(pieces: string[]): string[] {
  const common = Buffer.from(dict)
    .toString()
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([word]) => isChinese(word!))
    .sort((a, b) => Number(b[1]) - Number(a[1]))
    .slice(0, CHINESE_WORDS);
  return [...new Set([...common.map(([word]) => word!), ...pieces.filter(isChinese)])];
}

/** RoBERTa's pieces come in order of frequency, and it learned from news. BERT has more whole words. */
export function englishWords(roberta: string[], bert: string[]): string[] {
  const starts = roberta.flatMap((piece) => (piece.startsWith('Ġ') ? piece.slice(1).toLowerCase() : []));
  return [...new Set([...starts, ...bert].filter((word) => /^[a-z]{2,}$/.test(word)))];
}

export const marketWords = () =>
  readFileSync(join(ROOT, 'bench', 'word-vectors', 'market-words.txt'), 'utf8')
    .trim()
    .split('\n')
    .filter((line) => !line.startsWith('#'))
    .map((line) => {
      const [english, chinese, gloss] = line.split(' | ') as [string, string, string];
      return { english: english.split(', '), chinese: chinese.split(', '), gloss };
    });
