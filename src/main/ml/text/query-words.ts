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

function chineseWords(run: string): string[] {
  if (run.length <= 2) return [run];
  // Single characters in a row are most often one word that the dictionary lacks, such as 降准.
  const pieces = jieba()
    .cut(run, false)
    .map((word) => (word.length > 1 ? ` ${parted(word).join(' ')} ` : word))
    .join('')
    .trim()
    .split(/ +/);
  return pieces
    .flatMap((piece, i) => {
      if (piece.length < 3 || isWord(piece)) return piece;
      if (piece.length > 3) return jieba().cut(piece, true);
      // The first of three is often the end of the word before, as in 创新药获批.
      return i > 0 ? [piece[0]!, piece.slice(1)] : piece;
    })
    .filter((word, i, words) => i === 0 || i === words.length - 1 || word.length > 1 || !PARTICLES.includes(word));
}

/** Takes a `plainText`. */
export const queryWords = (text: string): string[] =>
  [...text.matchAll(RUNS)]
    .flatMap(([whole, opening, chinese]) =>
      chinese ? chineseWords(chinese).map((word, i) => (i === 0 ? opening + word : word)) : whole,
    )
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
