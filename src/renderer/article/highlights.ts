import { useLayoutEffect, type RefObject } from 'react';
import { escapeRegExp, foldInPlace } from '../../shared/fold-text';

export type Finder = (text: string) => { start: number; end: number }[];

const LATIN = String.raw`[\p{Script=Latin}\d]`;

/** Finds whole words whatever their case, width or script. */
export function wordFinder(words: string[]): Finder {
  if (words.length === 0) return () => [];
  const isLatin = new RegExp(LATIN, 'u');
  const bounded = (word: string) =>
    `${isLatin.test(word[0]!) ? `(?<!${LATIN})` : ''}${escapeRegExp(word)}${isLatin.test(word.at(-1)!) ? `(?!${LATIN})` : ''}`;
  const pattern = new RegExp(
    words
      .map(foldInPlace)
      .sort((a, b) => b.length - a.length)
      .map(bounded)
      .join('|'),
    'giu',
  );
  return (text) =>
    Array.from(foldInPlace(text).matchAll(pattern), ({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
    }));
}

function rangesIn(element: Element, find: Finder): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const ranges: Range[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { start, end } of find(node.nodeValue!)) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.push(range);
    }
  }
  return ranges;
}

/** Paints matches in the marked parts of an element, as `::highlight(name)`, without touching its text. `shown` is what it displays. */
export function useHighlight(name: string, holder: RefObject<HTMLElement | null>, find: Finder, shown: unknown): void {
  useLayoutEffect(() => {
    const highlight = new Highlight();
    for (const part of shown ? (holder.current?.querySelectorAll('[data-text]') ?? []) : [])
      for (const range of rangesIn(part, find)) highlight.add(range);
    CSS.highlights.set(name, highlight);
    return () => void CSS.highlights.delete(name);
  }, [name, holder, find, shown]);
}
