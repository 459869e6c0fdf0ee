import { chunks } from '../src/shared/chunks';
import type { Api } from '../src/shared/contract';
import { startTable } from './table';
import { importFlashes, readDays, withService, type Flash } from './wires';

const AT_A_REFRESH = 8;
const isLabelled = ({ event }: Flash) => event !== null;

/** Each way parts a day's flashes into imports. */
const ARRIVALS: Record<string, (flashes: Flash[]) => Flash[][]> = {
  'at once': (flashes) => [flashes],
  'as they came'(flashes) {
    const [from, to] = [flashes.findIndex(isLabelled), flashes.findLastIndex(isLabelled) + 1];
    return [flashes.slice(0, from), ...chunks(flashes.slice(from, to), AT_A_REFRESH), flashes.slice(to)];
  },
};

function countPairs(groups: string[]): number {
  const sizes = new Map<string, number>();
  for (const group of groups) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  return [...sizes.values()].reduce((sum, size) => sum + (size * (size - 1)) / 2, 0);
}

async function score(api: Api, flashes: Flash[]): Promise<string[]> {
  const found = new Map<string, number>();
  for (const keys of chunks(await api.search({}), 1000))
    for (const { id, event } of await api.articles({ keys })) found.set(id, event);
  const labelled = flashes.filter(isLabelled);
  const pairs = (groupOf: (flash: Flash) => string) => countPairs(labelled.map(groupOf));
  const right = pairs(({ id, event }) => `${event} ${found.get(id)}`);
  return [right / pairs(({ id }) => String(found.get(id))), right / pairs(({ event }) => event!)].map((share) =>
    share.toFixed(3),
  );
}

/** Precision and recall over the pairs of labelled items. */
export async function benchEvents({ data, corpus }: { data: string; corpus: string[] }): Promise<void> {
  const printRow = startTable(['Corpus', 'Day', 'Imported', 'Precision', 'Recall']);
  for (const name of corpus)
    for (const { day, flashes } of readDays(data, name).filter((own) => own.flashes.some(isLabelled)))
      for (const [way, part] of Object.entries(ARRIVALS))
        await withService(async (api) => {
          for (const some of part(flashes)) if (some.length > 0) await importFlashes(api, some);
          printRow([name, day, way, ...(await score(api, flashes))]);
        });
}
