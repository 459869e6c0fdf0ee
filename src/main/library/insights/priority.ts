// Priority is worked out when it is asked for, so it follows each star at once, and nothing has to be stored again.
import { EVEN_CHANCE } from '../../../shared/articles';
import { chunks } from '../../../shared/chunks';
import type { Reason } from '../../../shared/events';
import { headlineOf } from '../../../shared/headline';
import { STARTERS } from '../../../shared/models';
import { nameFinder, roleOf, type NameFinder, type Role } from '../../ml/priority/company-roles';
import { kindsOf, type NewsKind } from '../../ml/priority/news-kinds';
import type { Library } from '../db/library';
import { keptUntilChanged } from '../search/stamps';
import { listCompanies } from './companies';
import { learnedInterests, openingsOf } from './interests';

/** What each sign is worth, in the logits of the learned score. Being like one star is worth less than a second source. */
const WORTH = { tags: 0.8, sources: 0.6, flashes: 0.35, length: 0.15, like: 0.5, lowered: 3 };
const WORTH_OF_KIND: Record<NewsKind, number> = {
  swing: 1.2,
  record: 0.6,
  shock: 0.2,
  authority: 0.35,
  close: 0,
  deed: 0.3,
  results: 0,
  notice: -0.15,
  tick: -0.4,
  opinion: -0.7,
  local: -1.4,
  routine: -1.2,
  digest: -1.2,
};
const WORTH_OF_ROLE: Record<Role, number> = { mainNews: 3, subject: 0.8, named: 0.4, inPassing: 0.1 };
/** Against a certain learned score, the tags and the carrying weigh as much as this many liked events. */
const WORTH_IN_EXAMPLES = 50;
/** A learned score from which it is given as a reason. */
const TELLS_FROM = 0.6;
/** A likeness from which its example is named. */
const ALIKE_FROM = 0.45;
/** In bytes. A wire writes more than a line where it finds the news worth it. */
const ONE_LINE = 150;
/** More flashes than this only say that a document was long. */
const MOST_FLASHES = 12;
const STARS_TO_CLEAR = 5;
const AT_ONCE = 2000;

/** The analyst's tags: those that did not come with a starter model, or that they have used or made a rule for. */
const OWN_TAGS = `SELECT id FROM tags t
  WHERE id NOT IN (SELECT tag_id FROM model_tags WHERE tag_id NOT NULL AND model_id IN (${STARTERS.map((id) => `'${id}'`).join()}))
    OR id IN (SELECT tag_id FROM rules) OR EXISTS (SELECT 1 FROM decisions WHERE tag_id = t.id AND confirmed = 1)`;
const OF_EVENT = 'FROM article_events f';
/** A model may be sure of a tag for one wire's wording, and only guess it for another's. */
const FIRST_FLASHES = `(SELECT article_id ${OF_EVENT} WHERE f.event = e.event LIMIT 3)`;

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
            SELECT tag_id, article_id FROM ${FIRST_FLASHES} CROSS JOIN suggestions USING (article_id) WHERE confidence >= ${EVEN_CHANCE}
            UNION ALL SELECT tag_id, article_id FROM suggestions WHERE article_id = e.article_id AND confidence >= ${EVEN_CHANCE}
            UNION ALL SELECT tag_id, article_id FROM rule_matches WHERE article_id = e.article_id) s
          WHERE NOT EXISTS (SELECT 1 FROM decisions d WHERE d.article_id IN (e.article_id, s.article_id) AND d.tag_id = s.tag_id AND confirmed = 0)
        ) CROSS JOIN tags t ON t.id = tag_id WHERE +tag_id IN (${OWN_TAGS})) AS tags
     FROM json_each(?) k CROSS JOIN article_events e ON e.article_id = k.value`,
    JSON.stringify(keys),
  );

/** A company's finder is made when it is first asked for, since a watchlist may have thousands. */
const nameFinders = keptUntilChanged('companies', (library) => {
  const companies = new Map(listCompanies(library).map((company) => [company.name, company]));
  const finders = new Map<string, NameFinder>();
  return (name: string) => {
    if (!finders.has(name) && companies.has(name)) finders.set(name, nameFinder(companies.get(name)!));
    return finders.get(name) ?? [];
  };
});

/** What each sign adds to the priority of each article that is still there. */
export function weigh(library: Library, keys: number[]) {
  const [learned, finderOf] = [learnedInterests(library), nameFinders(library)];
  const texts = new Map(openingsOf(library, keys).map((text) => [text.key, text]));
  const [examples, certainty] = [learned?.examples.liked.length ?? 0, learned?.interests.certainty ?? 0];
  const trust = 1 - (certainty * examples) / (WORTH_IN_EXAMPLES + examples);
  // A lesser kind is not lesser to an analyst who keeps starring it.
  const worthOf = (kind: NewsKind) =>
    WORTH_OF_KIND[kind] *
    (WORTH_OF_KIND[kind] > 0 ? 1 : Math.max(0, 1 - (learned?.likedKinds.get(kind) ?? 0) / STARS_TO_CLEAR));
  return signsOf(library, [...texts.keys()]).map(({ key, sources, flashes, ...names }) => {
    const text = texts.get(key)!;
    const headline = headlineOf(text);
    const kinds = kindsOf(headline);
    const [mentioned, tags] = [JSON.parse(names.companies) as string[], JSON.parse(names.tags) as string[]];
    const { role, companies } = roleOf({ headline, body: text.body, kinds }, mentioned.flatMap(finderOf));
    const judged = learned?.interests.judge(text);
    const liked = certainty * (judged?.learned ?? 0);
    const likeness = (kind: 'liked' | 'lowered') => judged?.nearest(kind).likeness ?? 0;
    const parts = {
      // A few stars say what is wanted, and little of what is not.
      learned: liked > 0 ? liked : (1 - trust) * liked,
      like: certainty < 1 ? (1 - certainty) * WORTH.like * likeness('liked') : 0,
      likeLowered: -WORTH.lowered * likeness('lowered'),
      watchlist: role ? WORTH_OF_ROLE[role] : 0,
      tags: tags.length > 0 ? trust * WORTH.tags : 0,
      carried:
        trust * (WORTH.sources * Math.log2(sources) + WORTH.flashes * Math.log2(Math.min(MOST_FLASHES, flashes))),
      length: (1 - certainty) * WORTH.length * Math.min(2, Math.log2(1 + text.bytes / ONE_LINE)),
      kind: (1 - certainty) * kinds.reduce((sum, kind) => sum + worthOf(kind), 0),
    };
    const priority = Object.values(parts).reduce((a, b) => a + b);
    const { time, body } = text;
    return { key, priority, parts, judged, headline, body, time, kinds, sources, flashes, tags, companies, mentioned };
  });
}

/** The same articles, the highest priority first. Equals keep their order. */
export const byPriority = (library: Library, keys: number[]): number[] =>
  chunks(keys, AT_ONCE)
    .flatMap((some) => weigh(library, some).map(({ key, priority }) => ({ key, priority })))
    .sort((a, b) => b.priority - a.priority)
    .map(({ key }) => key);

/** A list for each key, with the weightiest reason first. */
export function priorityReasons(library: Library, keys: number[]): Reason[][] {
  const learned = learnedInterests(library);
  const weighed = new Map(weigh(library, keys).map((own) => [own.key, own]));
  return keys.map((key) => {
    const own = weighed.get(key);
    if (!own) return [];
    const { parts, judged, sources, flashes } = own;
    const reasons: [number, Reason][] = [];
    for (const [kind, examples, weight] of [
      ['like', 'liked', parts.like + parts.learned],
      ['likeLowered', 'lowered', -parts.likeLowered],
    ] as const) {
      if (!learned || !judged || weight <= 0) continue;
      const { at, likeness } = judged.nearest(examples);
      if (likeness < ALIKE_FROM) {
        if (kind === 'like' && parts.learned >= TELLS_FROM) reasons.push([weight, { kind: 'learned' }]);
        continue;
      }
      const headline = headlineOf(learned.examples[examples][at]!);
      reasons.push([weight, kind === 'like' && headline === own.headline ? { kind: 'starred' } : { kind, headline }]);
    }
    for (const [kind, names] of [
      ['watchlist', own.companies.length > 0 ? own.companies : own.mentioned],
      ['tags', own.tags],
    ] as const)
      if (parts[kind] > 0) reasons.push([parts[kind], { kind, names }]);
    if (flashes > 1) reasons.push([parts.carried, { kind: 'carried', sources, flashes }]);
    return reasons.sort((a, b) => b[0] - a[0]).map(([, reason]) => reason);
  });
}
