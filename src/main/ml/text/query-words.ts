// Splits Chinese that was typed with no spaces into the words that someone would have put spaces between.
import { jieba } from './jieba';

/** Between two words, these say nothing about what is sought. */
const PARTICLES = '的和与及对在了或';
/** A run of Chinese with any number or single letter that opens it, as in A股 and 10年期, or else a run of other text. */
const RUNS =
  /((?:\d(?:[.,]?\d)*|[a-z])?)(\p{Script=Han}+)|(?:[^\p{Script=Han}\s,、。;!?《》【】「」·]|(?<=\d),(?=\d))+/giu;

const isWord = (text: string) => jieba().cut(text, false).length === 1;

/** The dictionary has compounds such as 经济制裁, which a story may as well write apart. */
function parted(word: string): string[] {
  for (let at = 2; at <= word.length - 2; at++) {
    const halves = [word.slice(0, at), word.slice(at)];
    if (halves.every(isWord)) return halves.flatMap(parted);
  }
  return [word];
}

const NUMERALS = '〇零一二三四五六七八九十百千万亿两';
const NUMBER = new RegExp(`^第?[${NUMERALS}]+$`);

/** The dictionary parts 十五五, 双十一 and 十五期, whose pieces are in any story that counts something. */
function withNumbersWhole(words: string[]): string[] {
  const whole: string[] = [];
  for (const word of words) {
    const last = whole.at(-1);
    // A name may open with a numeral, as in 周五三星.
    const runsOn =
      last &&
      NUMERALS.includes(last.at(-1)!) &&
      (NUMBER.test(word) || (NUMBER.test(last) && NUMERALS.includes(word[0]!)));
    const isCounted = last && NUMBER.test(last) && word.length === 1 && !PARTICLES.includes(word);
    whole.push(runsOn || isCounted ? whole.pop() + word : word);
  }
  return whole;
}

/** Each makes another term of the word after it, as in 逆回购, 净利润 and 再融资. */
const PREFIXES = new Set('逆正反非净毛负再去超副总半准次纯');

const withPrefixesJoined = (words: string[]) =>
  words.flatMap((word, i) => {
    const isPrefix = (at: number) => PREFIXES.has(words[at]!) && (words[at + 1]?.length ?? 0) > 1;
    return isPrefix(i) ? [] : isPrefix(i - 1) ? words[i - 1] + word : word;
  });

function chineseWords(run: string): string[] {
  if (run.length <= 2) return [run];
  // Single characters in a row are most often one word that the dictionary lacks, such as 降准.
  const pieces = jieba()
    .cut(run, false)
    .map((word) => (word.length > 1 ? ` ${parted(word).join(' ')} ` : word))
    .join('')
    .trim()
    .split(/ +/);
  const words = pieces.flatMap((piece, i) => {
    if (piece.length < 3 || isWord(piece)) return piece;
    if (piece.length > 3) return jieba().cut(piece, true);
    // The first of three is often the end of the word before, as in 创新药获批.
    return i > 0 ? [piece[0]!, piece.slice(1)] : piece;
  });
  return withPrefixesJoined(withNumbersWhole(words)).filter(
    (word, i, all) => i === 0 || i === all.length - 1 || word.length > 1 || !PARTICLES.includes(word),
  );
}

/** Takes a `plainText`. */
export const queryWords = (text: string): string[] =>
  [...text.matchAll(RUNS)]
    .flatMap(([whole, opening, chinese]) =>
      chinese ? chineseWords(chinese).map((word, i) => (i === 0 ? opening + word : word)) : whole,
    )
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
