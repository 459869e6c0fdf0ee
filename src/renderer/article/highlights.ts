import { useLayoutEffect, type RefObject } from 'react';
import { escapeRegExp, plainText } from '../../shared/fold-text';

export type Finder = (text: string) => { start: number; end: number }[];

const LATIN = String.raw`[\p{Script=Latin}\d]`;

/** Finds whole words whatever their case, width or script. */
export function wordFinder(words: string[]): Finder {
  if (words.length === 0) return () => [];
  const isLatin = new RegExp(LATIN, 'u');
  const bounded = (word: string) =>
    `${isLatin.test(word[0]!) ? `(?<!${LATIN})` : ''}${escapeRegExp(word)}${isLatin.test(word.at(-1)!) ? `(?!${LATIN})` : ''}`;
  return patternFinder(
    words
      .map((word) => plainText(word).text)
      .sort((a, b) => b.length - a.length)
      .map(bounded)
      .join('|'),
  );
}

/** The same for any run of characters, which may be wrapped or spaced otherwise. */
export const textFinder = (text: string): Finder =>
  text.trim() ? patternFinder(escapeRegExp(plainText(text).text)) : () => [];

function patternFinder(source: string): Finder {
  const pattern = new RegExp(source, 'giu');
  return (written) => {
    const { text, original } = plainText(written);
    return Array.from(text.matchAll(pattern), ({ 0: found, index }) =>
      original({ start: index, end: index + found.length }),
    );
  };
}

/** The matches in the marked parts of an element. */
export function rangesIn(holder: Element | null, find: Finder): Range[] {
  const ranges: Range[] = [];
  for (const part of holder?.querySelectorAll('[data-text]') ?? []) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const { start, end } of find(node.nodeValue!)) {
        const range = new Range();
        range.setStart(node, start);
        range.setEnd(node, end);
        ranges.push(range);
      }
    }
  }
  return ranges;
}

/** Paints as `::highlight(name)`, without touching the text. Returns a function that wipes it. */
export function paint(name: string, ranges: Range[]): () => void {
  const highlight = new Highlight();
  for (const range of ranges) highlight.add(range);
  CSS.highlights.set(name, highlight);
  return () => void CSS.highlights.delete(name);
}

/** Keeps an element's matches painted. `shown` is what it displays. */
export function useHighlight(name: string, holder: RefObject<HTMLElement | null>, find: Finder, shown: unknown): void {
  useLayoutEffect(() => paint(name, shown ? rangesIn(holder.current, find) : []), [name, holder, find, shown]);
}
