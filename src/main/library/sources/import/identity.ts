import { hash } from 'node:crypto';
import type { IncomingArticle } from '../../../../shared/articles';
import type { Text } from '../../../../shared/examples';
import { foldText } from '../../../../shared/fold-text';
import { lettersAndNumbersOf } from '../../../ml/text/characters';
import { opensWithOtherNames } from '../stories/same-story';
import { sentencesOf } from '../stories/sentences';

const DAY = 86_400_000;
/** A shorter body may be boilerplate, and says too little without its title. */
const BODY_TELLS_FROM = 60;

export type Version = Pick<IncomingArticle, 'title' | 'body' | 'url' | 'published'>;

export const digest = (text: string) => hash('sha256', text, 'base64url').slice(0, 22);

const bare = (text: string) => lettersAndNumbersOf(foldText(text));

export const textHash = ({ title, body }: Text) => digest(`${title}\0${body}`);

/** The same for copies that differ only in punctuation, case, script or headline. */
export function bodyKey({ title, body }: Text): string {
  const bareBody = bare(body);
  return digest(bareBody.length >= BODY_TELLS_FROM ? bareBody : bare(title) + bareBody);
}

export const datesAgree = (a: Version, b: Version, within = DAY) =>
  a.published === null || b.published === null || Math.abs(a.published - b.published) < within;

/** Words, and pairs of Chinese characters. */
function termsOf({ title, body }: Text): Set<string> {
  const found = foldText(`${title} ${body}`).matchAll(
    /(?=(\p{Script=Han}{2}))\p{Script=Han}|((?:(?!\p{Script=Han})[\p{L}\p{N}])+)/gu,
  );
  return new Set(Array.from(found, ([, pair, word]) => pair ?? word!));
}

/** The terms that two texts share, as a part of the shorter one's and of the longer one's. */
export function overlap(a: Text, b: Text) {
  const [fewer, more] = [termsOf(a), termsOf(b)].sort((x, y) => x.size - y.size) as [Set<string>, Set<string>];
  const shared = [...fewer].filter((term) => more.has(term)).length;
  return { ofShorter: shared / (fewer.size || 1), ofLonger: shared / (more.size || 1) };
}

/**
 * Whether a row with a stored article's id is an edit of it. In doubt it is not, since a double loses nothing.
 * `sameFile` says that the file's other rows are stored ones, unchanged, so its ids can be trusted further.
 */
export function isEditOf(stored: Version, row: Version, sameFile: boolean): boolean {
  const same = (part: 'title' | 'body' | 'url') => Boolean(stored[part]) && stored[part] === row[part];
  if (stored.url && row.url && !same('url')) return false;
  if (same('body') && row.body.length >= BODY_TELLS_FROM) return true;
  if (!datesAgree(stored, row)) return false;
  // It came from an export of headlines, and now gets its text.
  if (!stored.body && stored.title === row.title) return true;

  const { ofShorter, ofLonger } = overlap(stored, row);
  if (sameFile || same('url')) return ofShorter >= 0.5;
  // Templated flashes about different companies share most of their words, so words alone must all but match.
  if (opensWithOtherNames(sentencesOf(stored), sentencesOf(row))) return false;
  if (same('title') || same('body')) return ofShorter >= 0.9 || ofLonger >= 0.7;
  return ofShorter >= 0.9 && ofLonger >= 0.5;
}

/** Whether a feed's item is an edit of the stored one with its id. Some feeds use an id again for other news. */
export function isItemEditOf(stored: Version, item: Version & Pick<IncomingArticle, 'idKind'>): boolean {
  // A page that is rewritten each day keeps its link.
  if (item.idKind === 'unnamed' && !datesAgree(stored, item, DAY / 4)) return false;
  const changes = (['url', 'published'] as const).filter(
    (part) => stored[part] && item[part] && stored[part] !== item[part],
  );
  if (changes.length === 0) return Boolean(item.url ?? item.published) || overlap(stored, item).ofShorter > 0;
  if (stored.body === item.body && item.body.length >= BODY_TELLS_FROM) return true;
  return overlap(stored, item).ofShorter >= (changes.length === 1 ? 0.5 : 0.9);
}
