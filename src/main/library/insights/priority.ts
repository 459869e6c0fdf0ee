// Priority is worked out when it is asked for, so it follows each star at once, and nothing has to be stored again.
import { chunks } from '../../../shared/chunks';
import type { Reason } from '../../../shared/events';
import type { Text } from '../../../shared/examples';
import { headlineOf } from '../../../shared/headline';
import { STARTERS } from '../../../shared/models';
import type { Library } from '../db/library';
import { watchlistOf } from './companies';
import { learnedInterests, openingsOf } from './interests';

/** What each sign is worth, in the logits of the learned score. Being like one star is worth less than a second source. */
const WORTH = { watchlist: 2, inPassing: 0.6, tags: 0.8, sources: 0.6, flashes: 0.35, like: 0.5, lowered: 3 };
/** Against a certain learned score, the tags and the carrying weigh as much as this many liked events. */
const WORTH_IN_EXAMPLES = 50;
/** A learned score from which it is given as a reason. */
const TELLS_FROM = 0.6;
/** A likeness from which its example is named. */
const ALIKE_FROM = 0.45;
const AT_ONCE = 2000;

/** The analyst's tags: those that did not come with a starter model, or that they have used or made a rule for. */
const OWN_TAGS = `SELECT id FROM tags t
  WHERE id NOT IN (SELECT tag_id FROM model_tags WHERE tag_id NOT NULL AND model_id IN (${STARTERS.map((id) => `'${id}'`).join()}))
    OR id IN (SELECT tag_id FROM rules) OR EXISTS (SELECT 1 FROM decisions WHERE tag_id = t.id AND confirmed = 1)`;
const OF_EVENT = 'FROM article_events f';

interface Signs {
  key: number;
  sources: number;
  flashes: number;
  /** JSON lists of names. */
  companies: string;
  tags: string;
}

const signsOf = (library: Library, keys: number[]) =>
  library.rows<Signs>(
    `SELECT e.article_id AS key,
       (SELECT count(*) ${OF_EVENT} WHERE f.event = e.event) AS flashes,
       (SELECT count(DISTINCT source_id) FROM articles WHERE id IN (SELECT article_id ${OF_EVENT} WHERE f.event = e.event LIMIT 50)) AS sources,
       (SELECT json_group_array(name) FROM mentions m CROSS JOIN companies c ON c.id = company_id WHERE m.article_id = e.article_id) AS companies,
       (SELECT json_group_array(name) FROM (
          SELECT tag_id FROM decisions WHERE article_id = e.article_id AND confirmed = 1
          UNION SELECT tag_id FROM (
            SELECT tag_id FROM suggestions WHERE article_id = e.article_id
            UNION ALL SELECT tag_id FROM rule_matches WHERE article_id = e.article_id) s
          WHERE NOT EXISTS (SELECT 1 FROM decisions d WHERE d.article_id = e.article_id AND d.tag_id = s.tag_id)
        ) CROSS JOIN tags t ON t.id = tag_id WHERE +tag_id IN (${OWN_TAGS})) AS tags
     FROM json_each(?) k CROSS JOIN article_events e ON e.article_id = k.value`,
    JSON.stringify(keys),
  );

/** What each sign adds to the priority of each article that is still there. */
function weigh(library: Library, keys: number[], watchlist = 1) {
  const learned = learnedInterests(library);
  const all = signsOf(library, keys);
  const read = all.flatMap(({ key, companies }) => (learned || companies !== '[]' ? key : []));
  const texts = new Map(openingsOf(library, read).map((text) => [text.key, text]));
  const isNamed = (text: Text) => watchlistOf(library).mentionsIn({ title: headlineOf(text), body: '' }).length > 0;
  const [examples, certainty] = [learned?.examples.liked.length ?? 0, learned?.interests.certainty ?? 0];
  const trust = 1 - (certainty * examples) / (WORTH_IN_EXAMPLES + examples);
  return all.map((signs) => {
    const text = texts.get(signs.key);
    const judged = text && learned?.interests.judge(text);
    const liked = certainty * (judged?.learned ?? 0);
    const likeness = (kind: 'liked' | 'lowered') => judged?.nearest(kind).likeness ?? 0;
    const parts = {
      // A few stars say what is wanted, and little of what is not.
      learned: liked > 0 ? liked : (1 - trust) * liked,
      like: certainty < 1 ? (1 - certainty) * WORTH.like * likeness('liked') : 0,
      likeLowered: -WORTH.lowered * likeness('lowered'),
      watchlist: signs.companies === '[]' ? 0 : watchlist * WORTH[text && isNamed(text) ? 'watchlist' : 'inPassing'],
      tags: signs.tags === '[]' ? 0 : trust * WORTH.tags,
      carried: trust * (WORTH.sources * Math.log2(signs.sources) + WORTH.flashes * Math.log2(signs.flashes)),
    };
    return { ...signs, text, judged, parts };
  });
}

/** The same articles, the highest priority first. Equals keep their order. `watchlist` scales what that counts for. */
export const byPriority = (library: Library, keys: number[], { watchlist = 1 } = {}): number[] =>
  chunks(keys, AT_ONCE)
    .flatMap((some) =>
      weigh(library, some, watchlist).map(({ key, parts }) => ({
        key,
        score: Object.values(parts).reduce((a, b) => a + b),
      })),
    )
    .sort((a, b) => b.score - a.score)
    .map(({ key }) => key);

/** A list for each key, with the weightiest reason first. */
export function priorityReasons(library: Library, keys: number[]): Reason[][] {
  const learned = learnedInterests(library);
  const weighed = new Map(weigh(library, keys).map((own) => [own.key, own]));
  return keys.map((key) => {
    const own = weighed.get(key);
    if (!own) return [];
    const { parts, text, judged, sources, flashes } = own;
    const reasons: [number, Reason][] = [];
    for (const [kind, examples, weight] of [
      ['like', 'liked', parts.like + parts.learned],
      ['likeLowered', 'lowered', -parts.likeLowered],
    ] as const) {
      if (!learned || !text || !judged || weight <= 0) continue;
      const { at, likeness } = judged.nearest(examples);
      if (likeness < ALIKE_FROM) {
        if (kind === 'like' && parts.learned >= TELLS_FROM) reasons.push([weight, { kind: 'learned' }]);
        continue;
      }
      const headline = headlineOf(learned.examples[examples][at]!);
      reasons.push([
        weight,
        kind === 'like' && headline === headlineOf(text) ? { kind: 'starred' } : { kind, headline },
      ]);
    }
    for (const [kind, names] of [
      ['watchlist', own.companies],
      ['tags', own.tags],
    ] as const)
      if (parts[kind] > 0) reasons.push([parts[kind], { kind, names: JSON.parse(names) as string[] }]);
    if (flashes > 1) reasons.push([parts.carried, { kind: 'carried', sources, flashes }]);
    return reasons.sort((a, b) => b[0] - a[0]).map(([, reason]) => reason);
  });
}
