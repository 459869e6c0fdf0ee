import type { Message } from '../../../../shared/messages';
import type { FeedState, StoredFeed } from '../../../library/sources/feeds';
import { log } from '../../../log';

const MINUTE = 60_000;
const LONGEST_WAIT = 24 * 60 * MINUTE;
const OFFLINE_WAIT = 2 * MINUTE;

/** Only the host, since the rest of an address may hold a token. */
const inLog = ({ id, url }: StoredFeed) => ({ feed: id, host: URL.parse(url)?.host });

export const afterSuccess = ({ minutes }: StoredFeed, now: number): Partial<FeedState> => ({
  checkedAt: now,
  succeededAt: now,
  dueAt: now + minutes * MINUTE,
  heldUntil: null,
  offlineSince: null,
  failures: 0,
  error: null,
});

/** Being offline is no fault of the feed's, so it keeps its record and is soon tried again. */
export function whileOffline(feed: StoredFeed, now: number): Partial<FeedState> {
  if (!feed.offlineSince) log.info('feed offline', inLog(feed));
  return { checkedAt: now, dueAt: now + OFFLINE_WAIT, offlineSince: feed.offlineSince ?? now };
}

/** Each failure in a row doubles the wait, up to a day. So much of a Retry-After is obeyed, too. */
export function afterFailure(feed: StoredFeed, now: number, error: Message, retryAt?: number): Partial<FeedState> {
  const { minutes, failures } = feed;
  log.message('feed failed', error, { ...inLog(feed), inARow: failures + 1 });
  const heldUntil = retryAt ? Math.min(retryAt, now + LONGEST_WAIT) : null;
  const backOff = Math.min(minutes * MINUTE * 2 ** failures, Math.max(LONGEST_WAIT, minutes * MINUTE));
  return {
    checkedAt: now,
    dueAt: Math.max(now + backOff, heldUntil ?? 0),
    heldUntil,
    offlineSince: null,
    failures: failures + 1,
    error: JSON.stringify(error),
  };
}
