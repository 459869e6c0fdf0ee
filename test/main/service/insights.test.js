import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byPriority, priorityReasons } from '../../../src/main/library/insights/priority';
import { mergeEvents, setLowered } from '../../../src/main/library/insights/event-editing';
import { getEventRows } from '../../../src/main/library/insights/events';
import { timeline } from '../../../src/main/library/insights/timeline';
import { today } from '../../../src/main/library/insights/today';
import { trends } from '../../../src/main/library/insights/trends';
import { setSetting } from '../../../src/main/library/db/settings';
import { search } from '../../../src/main/library/search';
import { applyAction } from '../../../src/main/library/triage/actions';
import { grow, placeOf, seedsOf } from '../../../src/main/ml/trends/phrases';
import { imported, keyOf, openedLibrary } from '../../support/libraries';

const FIRMS = 'Alder Birch Cedar Dogwood Elm Fir Ginkgo Hazel Ivy Juniper Kapok Larch'.split(' ');
const DEEDS = ['opens a depot', 'names a treasurer', 'renews a lease', 'repays a loan'];

let made = 0;
/** March 2026 began on a Sunday. */
const news = (day, hour, title, parts) => ({
  id: `n${++made}`,
  title,
  body: '',
  source: 'Wire',
  published: Date.UTC(2026, 2, day, hour, made % 60),
  ...parts,
});
const routine = (day, hour = 9) =>
  FIRMS.map((firm, i) => news(day, hour, `${firm} ${DEEDS[(i + day) % 4]} on day ${day}`));
const burst = (day, hour, words, parts) =>
  FIRMS.slice(0, 8).map((firm, i) =>
    news(day, hour, `${firm} ${'warns of,weighs,fears,expects'.split(',')[i % 4]} ${words} ${day}${i}`, parts),
  );

async function libraryOf(articles) {
  const library = openedLibrary();
  setSetting(library, 'timeZone', 'UTC');
  await imported(library, articles);
  return library;
}
const headlines = (library, keys) => getEventRows(library, keys).map(({ headline }) => headline);
const mark = (library, ids, name) =>
  library.write(() =>
    applyAction(
      library,
      ids.map((id) => keyOf(library, id)),
      { type: 'mark', mark: name, on: true },
    ),
  );

describe('trends', () => {
  const week = () => [4, 9, 10, 11].flatMap((day) => routine(day));
  const rising = async (articles, hours = 24) =>
    trends(await libraryOf([...week(), ...articles]), '', hours).rising.map(({ name }) => name);

  test('a phrase and a tag rise, with a query that finds them', async () => {
    const library = await libraryOf([...week(), ...burst(11, 10, 'Norvik Strait', { confirmed: ['Shipping'] })]);
    const found = trends(library, '', 24).rising;
    expect(found.map(({ kind, name, events, usual }) => [kind, name, events, usual])).toEqual([
      ['tag', 'Shipping', 8, 0],
      ['term', 'Norvik Strait', 8, 0],
    ]);
    for (const { query } of found) expect(search(library, query)).toHaveLength(8);
  });

  test('a new Chinese name is found whole', async () => {
    const said = ['多家船东绕行', '保险商上调', '运费因', '油轮滞留', '分析师关注'];
    expect(
      await rising(
        said.map((words, i) => news(11, 10, `${words}澜川海峡${'通航封锁费率风险排队'.slice(2 * i, 2 * i + 2)}`)),
      ),
    ).toEqual(['澜川海峡']);
  });

  test('what comes on this weekday, or at this hour, does not rise', async () => {
    expect(await rising([...burst(4, 9, 'Inventory Report'), ...burst(11, 9, 'Inventory Report')])).toEqual([]);
    expect(
      await rising(
        [4, 9, 10, 11].flatMap((day) => burst(day, 16, 'Closing Auction')),
        4,
      ),
    ).toEqual([]);
  });

  test('the topics of a source that was just added do not rise', async () => {
    expect(await rising(burst(11, 10, 'Norvik Strait', { source: 'Shipping Daily' }))).toEqual([]);
  });

  test('files that are each a source of their own are still compared', async () => {
    const files = [...week(), ...burst(11, 9, 'Norvik Strait')].map((own) => ({
      ...own,
      source: `day ${new Date(own.published).getUTCDate()}`,
    }));
    expect(trends(await libraryOf(files), '', 20).rising.map(({ name }) => name)).toEqual(['Norvik Strait']);
  });

  test.each(['UPDATE', 'INDUSTRIAL SHARES', '上市公司', '新一代', '暂停', '板块大幅下跌'])(
    '%s names no topic, and does not rise',
    async (words) => expect(await rising(burst(11, 10, words))).toEqual([]),
  );

  test.each(['1ST', '5pc', '2x4'])('the letters of %s are no word, and break nothing', async (word) => {
    expect(await rising([...burst(11, 10, word), ...burst(11, 11, 'Norvik Strait')])).toEqual(['Norvik Strait']);
  });

  test('a phrase is always in one of its headlines', () => {
    const part = fc.constantFrom('1', 'st', 'tin', ' ', '&', '-', '澜', '川', '的', '𠮷', '𝐚');
    const headline = fc.array(part, { maxLength: 8 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(fc.array(headline, { minLength: 1, maxLength: 3 }), (all) => {
        for (const phrase of [...seedsOf(all[0])].flatMap((seed) => grow(seed, all) ?? []))
          expect(all.some((own) => placeOf(phrase, own) >= 0)).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('with one day of news, or none, there is nothing to compare with', async () => {
    expect(trends(await libraryOf(routine(11)), '', 24)).toMatchObject({ compared: 0, rising: [] });
    expect(trends(openedLibrary(), '', 24)).toEqual({ period: null, compared: 0, rising: [] });
  });
});

describe('priority', () => {
  const copper = (day, firm) => news(day, 8, `${firm} idles its copper smelter after a strike`, { id: `copper${day}` });
  const days = () => [...routine(2), copper(2, 'Quillmere'), ...routine(20), copper(20, 'Tarnwick')];
  const order = (library) => byPriority(library, search(library, 'after:2026-03-20'));

  test('one star raises later news of its kind, and says so', async () => {
    const library = await libraryOf(days());
    const later = keyOf(library, 'copper20');
    expect(order(library).at(-1)).toBe(later);
    mark(library, ['copper2'], 'starred');
    expect(order(library)[0]).toBe(later);
    expect(priorityReasons(library, [later, 9999])).toEqual([
      [{ kind: 'like', headline: 'Quillmere idles its copper smelter after a strike' }],
      [],
    ]);
  });

  test('a few stars do not outweigh breadth, and one shared word is no likeness', async () => {
    const wide = ['Wire', 'Post'].map((source) => news(20, 7, 'Norvik Strait closes to tankers', { source }));
    const odd = news(20, 8, 'Vexbio strike: zyloprene quorbital flanges wobble', { id: 'odd' });
    const library = await libraryOf([...days(), ...wide, odd]);
    library.write(() => mergeEvents(library, search(library, 'Norvik')));
    mark(library, ['copper2'], 'starred');
    expect(headlines(library, order(library).slice(0, 3))).toEqual([
      wide[0].title,
      wide[1].title,
      'Tarnwick idles its copper smelter after a strike',
    ]);
    expect(priorityReasons(library, [keyOf(library, 'odd')])).toEqual([[]]);
  });

  test('less like this lowers its kind and hides nothing, until it is taken back', async () => {
    const library = await libraryOf(days());
    const before = order(library);
    const leases = (keys) => headlines(library, keys).map((headline) => headline.includes('lease'));
    const [example] = search(library, 'lease before:2026-03-03');
    setLowered(library, example, true);
    expect(leases(order(library))).toEqual(before.map((_, i) => i >= before.length - 3));
    setLowered(library, example, false);
    expect(order(library)).toEqual(before);
  });
});

test('a timeline counts each day, and prefers headlines about the query to digests', async () => {
  const library = await libraryOf([
    ...routine(11),
    news(9, 8, 'Morning roundup', { body: 'Crude fell, and gold rose.' }),
    news(9, 7, 'Crude slides as a pipeline reopens'),
    news(11, 7, 'Refiners cut runs', { body: 'They have too much crude.' }),
  ]);
  expect(
    timeline(library, 'crude', 4, 1).map(({ day, articles, events }) => [day, articles, events[0]?.headline]),
  ).toEqual([
    ['2026-03-08', 0, undefined],
    ['2026-03-09', 2, 'Crude slides as a pipeline reopens'],
    ['2026-03-10', 0, undefined],
    ['2026-03-11', 1, 'Refiners cut runs'],
  ]);
});

test('Today has what came since the last look, then the rest of the latest day, and nothing archived', async () => {
  const library = await libraryOf([...routine(2), ...routine(11)]);
  const looked = Date.now();
  await expect.poll(Date.now).toBeGreaterThan(looked);
  await imported(library, [news(11, 12, 'Norvik Strait closes'), news(11, 12, 'Gold steadies', { id: 'gold' })]);
  mark(library, ['gold'], 'archived');
  const page = today(library, looked);
  expect(page).toMatchObject({ articles: 2, events: 2, isLearned: false });
  expect(headlines(library, page.top)).toEqual(['Norvik Strait closes']);
  expect(new Set(page.earlier)).toEqual(new Set(search(library, '"day 11"')));
});
