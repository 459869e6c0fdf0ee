import { chunks } from '../src/shared/chunks';
import { startTable } from './table';
import { importFlashes, readDays, withService } from './wires';

const TOP = 20;
const LEAST_DAYS = 2;
const AT_ONCE = 200;

/** A first morning: all the wires of one day, and no stars, tags or companies. Counts Today's events that have an important flash. */
async function benchFirstMorning(data: string): Promise<void> {
  const printRow = startTable(['Day', `Important in Today's ${TOP}, with no stars`, 'By chance']);
  for (const { day, flashes } of readDays(data, 'wires'))
    await withService(async (api) => {
      await importFlashes(api, flashes);
      const events = await api.events({});
      const wanted = new Set(flashes.flatMap(({ id, important }) => (important ? id : [])));
      const eventsOf = async (keys: number[]) => (await api.eventRows({ keys })).map(({ event }) => event);
      const articles = await Promise.all(chunks(await api.search({}), AT_ONCE).map((keys) => api.articles({ keys })));
      const important = new Set(await eventsOf(articles.flat().flatMap(({ id, key }) => (wanted.has(id) ? key : []))));
      const top = await eventsOf((await api.today({ since: null })).top);
      const found = top.filter((event) => important.has(event));
      printRow([day, found.length, ((TOP * important.size) / events.length).toFixed(1)]);
    });
}

/** Stars the flashes that the wire marked important on the earlier days, and counts those at the top of each later day. */
export async function benchPriority({ data }: { data: string }): Promise<void> {
  const days = readDays(data, 'wires').map(({ day, flashes }) => ({
    day,
    flashes: flashes.filter(({ important }) => typeof important === 'boolean'),
  }));
  const printRow = startTable(['Day', 'Stars on earlier days', `Important in its top ${TOP}`, 'By chance']);
  for (const { day, flashes } of days.slice(LEAST_DAYS))
    await withService(async (api) => {
      const others = days.flatMap((other) => (other.day < day ? other.flashes : []));
      await api.setTimeZone({ zone: 'Asia/Shanghai' });
      await importFlashes(api, [...others.map((flash) => ({ ...flash, starred: flash.important! })), ...flashes]);
      const query = `after:${day}`;
      const top = await api.articles({ keys: await api.byPriority({ query, limit: TOP, unit: 'article' }) });
      const wanted = new Set(flashes.flatMap(({ id, important }) => (important ? id : [])));
      printRow([
        day,
        others.filter(({ important }) => important).length,
        top.filter(({ id }) => wanted.has(id)).length,
        ((TOP * wanted.size) / flashes.length).toFixed(1),
      ]);
    });
  await benchFirstMorning(data);
}
