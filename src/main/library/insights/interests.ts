// Finds what priority learns from, and keeps what it has learned until that changes.
import { headlineOf } from '../../../shared/headline';
import { Interests, READ_CHARACTERS, type Examples, type Opening } from '../../ml/priority/interests';
import { kindsOf, type NewsKind } from '../../ml/priority/news-kinds';
import type { Library } from '../db/library';
import { leadsOf } from './event-lists';

const DAY = 86_400_000;
/** The latest of each, which bounds the time that learning takes. */
const MOST = { liked: 1000, lowered: 100, passed: 2000, days: 14, aDay: 3000 };
/** With fewer, common words would pass for interests, so the newest articles are added. */
const FEW_PASSED = 200;
const TIME = 'coalesce(published, added_at)';

/** A star that a rule set is not the analyst's judgement, nor is a first draft's pick on which they wrote no view. */
const LIKED = `SELECT id FROM articles WHERE starred_at IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM rule_marks WHERE article_id = id AND mark = 'star' AND set_at = starred_at)
  UNION SELECT link.article_id FROM note_articles link JOIN note_items i ON i.id = item_id
    WHERE i.chosen OR trim(i.view) != ''`;

export interface Learned {
  interests: Interests;
  examples: Examples;
  /** How many of the liked events are of each kind. */
  likedKinds: Map<NewsKind, number>;
}

export const openingsOf = (library: Library, keys: number[]) =>
  library.rows<Opening & { key: number }>(
    `SELECT a.id AS key, substr(title, 1, ${READ_CHARACTERS}) AS title, substr(body, 1, ${READ_CHARACTERS}) AS body,
       octet_length(body) AS bytes, ${TIME} AS time
     FROM json_each(?) k CROSS JOIN articles a ON a.id = k.value`,
    JSON.stringify(keys),
  );

/** An even sample of the other events on the days of these articles. Later news, which the analyst has yet to judge, says nothing. */
function passedOver(library: Library, judged: number[]): number[] {
  const keys = JSON.stringify(judged);
  const others = library.column<number>(
    `WITH days AS (
       SELECT ${TIME} / ${DAY} * ${DAY} AS start, max(${TIME}) AS last FROM json_each(@keys) k CROSS JOIN articles a ON a.id = k.value
       GROUP BY 1 ORDER BY 1 DESC LIMIT ${MOST.days})
     SELECT other.value FROM days, json_each((
       SELECT json_group_array(id) FROM (
         SELECT id FROM articles INDEXED BY articles_by_time WHERE ${TIME} >= start AND ${TIME} < start + ${DAY}
           AND ${TIME} <= (SELECT max(last) FROM days)
         ORDER BY ${TIME} LIMIT ${MOST.aDay}))) other`,
    { keys },
  );
  if (others.length < FEW_PASSED)
    others.push(...library.column<number>(`SELECT id FROM articles ORDER BY id DESC LIMIT ${FEW_PASSED}`));
  const stride = Math.max(1, others.length / Math.min(MOST.passed, FEW_PASSED * Math.sqrt(judged.length + 3)));
  const sample = Array.from({ length: others.length / stride }, (_, i) => others[Math.floor(i * stride)]);
  return library.column<number>(
    `SELECT article_id FROM json_each(@sample) k CROSS JOIN article_events ON article_id = k.value
     WHERE event NOT IN (SELECT event FROM json_each(@keys) j CROSS JOIN article_events ON article_id = j.value)`,
    { sample: JSON.stringify(sample), keys },
  );
}

const kept = new WeakMap<Library, Learned & { from: string }>();

/** Undefined until the analyst has starred, noted or lowered something. */
export function learnedInterests(library: Library): Learned | undefined {
  const liked = library.column<number>(`${LIKED} ORDER BY 1 DESC LIMIT ${MOST.liked}`);
  const lowered = library.column<number>(
    `SELECT article_id FROM lowered_articles ORDER BY lowered_at DESC LIMIT ${MOST.lowered}`,
  );
  if (liked.length + lowered.length === 0) return undefined;
  const from = JSON.stringify([liked, lowered]);
  if (kept.get(library)?.from !== from) {
    const examples = {
      // A star is on every flash of its event, and counts once.
      liked: openingsOf(library, leadsOf(library, liked)),
      lowered: openingsOf(library, lowered),
      passed: openingsOf(library, passedOver(library, [...liked, ...lowered])),
    };
    const likedKinds = new Map<NewsKind, number>();
    for (const kind of examples.liked.flatMap((text) => kindsOf(headlineOf(text))))
      likedKinds.set(kind, (likedKinds.get(kind) ?? 0) + 1);
    kept.set(library, { from, likedKinds, interests: new Interests(examples), examples: { ...examples, passed: [] } });
  }
  return kept.get(library);
}
