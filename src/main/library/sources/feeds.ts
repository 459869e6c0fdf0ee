import type { Message } from '../../../shared/messages';
import { Problem } from '../../../shared/problem';
import { DEFAULT_REFRESH_MINUTES, type Feed, type FeedChoices } from '../../../shared/sources';
import type { Library } from '../db/library';
import { dropEmptySources, ensureSource, findSource } from './sources';

/** What a refresh reads and writes. Times are milliseconds since 1970. */
export interface FeedState {
  url: string;
  site: string | null;
  listed: number;
  etag: string | null;
  lastModified: string | null;
  checkedAt: number | null;
  succeededAt: number | null;
  dueAt: number;
  /** The server asked not to be called before this. */
  heldUntil: number | null;
  offlineSince: number | null;
  failures: number;
  /** A `Message` as JSON. */
  error: string | null;
  gapFrom: number | null;
  gapTo: number | null;
}

export interface StoredFeed extends FeedState, Pick<Feed, 'id' | 'title' | 'folder' | 'timeZone' | 'minutes'> {
  /** Whether the title is only the host's name, until a fetch gives a better one. */
  untitled: number;
  fullText: number;
  user: string | null;
  /** Before any permanent redirect. */
  firstUrl: string;
}

const camelCase = (name: string) => name.replaceAll(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
const snakeCase = (name: string) => name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const storedFeeds = (library: Library): StoredFeed[] =>
  library
    .rows<object>(
      'SELECT s.id, s.name AS title, f.* FROM feeds f JOIN sources s ON s.id = source_id ORDER BY folder, s.name COLLATE NOCASE',
    )
    .map(
      (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [camelCase(name), value])) as StoredFeed,
    );

export const libraryId = (library: Library) =>
  library.value<string>("SELECT value FROM settings WHERE name = 'libraryId'")!;

const iso = (time: number) => new Date(time).toISOString();

export const listFeeds = (library: Library): Feed[] =>
  storedFeeds(library).map(({ id, title, url, site, folder, timeZone, minutes, error, gapFrom, gapTo, ...feed }) => ({
    id,
    title,
    url,
    site,
    folder,
    timeZone,
    minutes,
    fullText: feed.fullText === 1,
    hasLogin: feed.user !== null,
    health: error ? 'failing' : feed.offlineSince ? 'offline' : feed.succeededAt ? 'ok' : 'new',
    error: error ? (JSON.parse(error) as Message) : null,
    checkedAt: feed.checkedAt ? iso(feed.checkedAt) : null,
    succeededAt: feed.succeededAt ? iso(feed.succeededAt) : null,
    dueAt: iso(feed.dueAt),
    gap: gapFrom && gapTo ? { from: iso(gapFrom), to: iso(gapTo) } : null,
    articles: library.value<number>('SELECT count(*) FROM articles WHERE source_id = ?', id)!,
  }));

export const findFeed = (library: Library, url: string) =>
  library.value<number>('SELECT source_id FROM feeds WHERE ? IN (url, first_url)', url);

export function requireFeed(library: Library, id: number): StoredFeed {
  const feed = storedFeeds(library).find((stored) => stored.id === id);
  if (!feed) throw new Problem('unknownFeed', { feed: id });
  return feed;
}

export function setFeedState(library: Library, id: number, change: Partial<Omit<StoredFeed, 'id' | 'title'>>): void {
  for (const [name, value] of Object.entries(change)) {
    // Ignoring leaves a feed where it is, if it has moved to another's address.
    if (value !== undefined)
      library.run(`UPDATE OR IGNORE feeds SET ${snakeCase(name)} = ? WHERE source_id = ?`, value, id);
  }
}

/** After a change that may have cured them. */
export const makeFailingFeedsDue = (library: Library) =>
  library.run('UPDATE feeds SET due_at = coalesce(held_until, 0) WHERE error IS NOT NULL');

function freeName(title: string, isFree: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? title : `${title} (${number})`;
    if (isFree(name)) return name;
  }
}

export function renameFeed(library: Library, id: number, title: string): string {
  const name = freeName(title, (candidate) => (findSource(library, candidate) ?? id) === id);
  library.run('UPDATE sources SET name = ? WHERE id = ?', name, id);
  setFeedState(library, id, { untitled: 0 });
  return name;
}

/** Of a login, only the user is kept here. */
export function changeFeed(library: Library, id: number, { title, login, fullText, ...plain }: FeedChoices): void {
  library.write(() => {
    const before = requireFeed(library, id);
    if (title) renameFeed(library, id, title);
    setFeedState(library, id, { ...plain, fullText: fullText === undefined ? undefined : Number(fullText) });
    if (login !== undefined) setFeedState(library, id, { user: login?.user ?? null, dueAt: 0 });
    if (plain.minutes)
      setFeedState(library, id, { dueAt: Math.min(before.dueAt, Date.now() + 60_000 * plain.minutes) });
    // Only a full answer can be read again in the new zone.
    if (plain.timeZone !== undefined && plain.timeZone !== before.timeZone)
      setFeedState(library, id, { etag: null, lastModified: null });
  });
}

/** A source of that name which is no feed, such as a saved copy or an earlier subscription, carries on as this one. */
export function addFeed(library: Library, { url, site, title }: Pick<Feed, 'url' | 'site' | 'title'>): number {
  const taken = "SELECT 1 FROM sources WHERE name = ? AND (kind = 'sample' OR id IN (SELECT source_id FROM feeds))";
  return library.write(() => {
    const name = freeName(title || new URL(url).host, (candidate) => !library.value(taken, candidate));
    const id = ensureSource(library, { kind: 'feed', name });
    library.run(
      'INSERT INTO feeds (source_id, url, first_url, site, untitled, minutes, due_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
      [id, url, url, site, Number(!title), DEFAULT_REFRESH_MINUTES, Date.now()],
    );
    return id;
  });
}

/** Its articles stay. */
export function removeFeed(library: Library, id: number): void {
  requireFeed(library, id);
  library.run('DELETE FROM feeds WHERE source_id = ?', id);
  dropEmptySources(library);
}
