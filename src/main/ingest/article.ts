import { hash } from 'node:crypto';
import type { IncomingArticle } from '../../shared/articles';
import type { Text } from '../../shared/examples';
import type { SkippedRow } from '../../shared/importing';
import { LIMITS } from '../../shared/limits';
import { Problem } from '../../shared/problem';

export type Item = IncomingArticle | SkippedRow;

export const isSkipped = (item: Item): item is SkippedRow => 'reason' in item;

/** Without broken characters, NULs, carriage returns or outer spaces. */
export const tidy = (text: string) =>
  text
    .toWellFormed()
    .replaceAll(/\r+\n?/g, '\n')
    .replaceAll('\0', '')
    .trim();

export const madeId = (...parts: unknown[]) => `tw-${hash('sha256', JSON.stringify(parts)).slice(0, 16)}`;

export const isMadeId = (id: string) => id.startsWith('tw-');

export function checkLength({ title, body }: Text): void {
  if (title.length + body.length > LIMITS.articleCharacters)
    throw new Problem('rowTooLong', { limit: LIMITS.articleCharacters });
}

/** An article that comes with no decisions. */
export function untagged(parts: Text & Pick<IncomingArticle, 'id'> & Partial<IncomingArticle>): IncomingArticle {
  checkLength(parts);
  const text = { title: tidy(parts.title).replaceAll(/\s+/g, ' '), body: tidy(parts.body) };
  return { source: null, url: null, published: null, confirmed: [], rejected: [], reviewed: false, ...parts, ...text };
}

/** A foreseen fault costs only the one article. */
export function articleOrFault(where: string, read: () => IncomingArticle): Item {
  try {
    return read();
  } catch (error) {
    if (error instanceof Problem) return { where, reason: error.detail };
    throw error;
  }
}
