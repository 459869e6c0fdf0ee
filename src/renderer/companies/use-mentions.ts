import { useMemo } from 'react';
import type { PlacedMention } from '../../shared/companies';
import { escapeRegExp, plainText } from '../../shared/fold-text';
import type { Finder } from '../article/highlights';
import { useCall } from '../common/service';

const NONE: PlacedMention[] = [];
const CONTEXT = 4;
const unspaced = (text: string) => text.replaceAll(/\s/g, '');

/** The reader lays the text out anew, so a mention is known again by the characters beside it, as far as a text node has them. */
function mentionFinder(mentions: PlacedMention[]): Finder {
  const names = [...new Set(mentions.map(({ found }) => found))].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(names.map(escapeRegExp).join('|'), 'g');
  return (written) => {
    if (names.length === 0) return [];
    const { text, original } = plainText(written);
    return [...text.matchAll(pattern)].flatMap(({ 0: name, index: start }) => {
      const end = start + name.length;
      const [left, right] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)].map(
        unspaced,
      );
      const isMention = mentions.some(
        ({ before, found, after }) =>
          found === name && unspaced(before).endsWith(left!) && unspaced(after).startsWith(right!),
      );
      return isMention ? original({ start, end }) : [];
    });
  };
}

/** Where an article names the watchlist's companies. */
export function useMentions(article: number) {
  const mentions = useCall('mentions', { article }, { fresh: true }).data ?? NONE;
  return { mentions, find: useMemo(() => mentionFinder(mentions), [mentions]) };
}
