// An archive in which many articles share an opening, as reprints and templates do, and which is dense in time.
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../src/shared/random';
import { readCorpus, splitsOf } from './corpus';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';
import { withService } from './wires';

const STARRED_EVERY = 100;

/** Repeats the flashes under new ids, each with another flash's body appended. */
function writeReprints(data: string, size: number): string {
  const flashes = splitsOf(data, 'cls_telegraph').flatMap((split) => readCorpus(data, 'cls_telegraph', split));
  const [file, random] = [join(scratchFolder(), 'reprints.jsonl'), seededRandom(1)];
  for (let made = 0; made < size; made += flashes.length) {
    const lines = flashes.slice(0, size - made).map(({ title, body, published }, i) => {
      const other = flashes[Math.floor(random() * flashes.length)]!;
      const starred = i % STARRED_EVERY === 0 && made === 0;
      return `${JSON.stringify({ id: `r${made + i}`, title, body: body + other.body, published, starred })}\n`;
    });
    appendFileSync(file, lines.join(''));
  }
  return file;
}

async function milliseconds(call: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await call();
  return Math.round(performance.now() - began);
}

/** Times the import with all its stages, and then the calls behind Today and a timeline. */
export async function benchReprints({ data, articles }: { data: string; articles: string[] }): Promise<void> {
  const printRow = startTable([
    'Articles',
    'Seconds',
    '× the first',
    'Peak MB',
    'Today, first (ms)',
    'Today again',
    'Timeline of a word',
    'Timeline of all',
    'Trends',
  ]);
  let first: number | undefined;
  for (const size of articles.map(Number)) {
    const [library, file] = [scratchFolder(), writeReprints(data, size)];
    const { seconds, peakMegabytes } = runTagwire(library, ['import', file]);
    rmSync(file);
    first ??= seconds;
    const times = await withService(async (api) => {
      // The window has its threads running before it asks for a view.
      await Promise.all([api.search({ limit: 1 }), api.overview({})]);
      const today = () => api.today({ since: null });
      const timeline = (query: string) => () => api.timeline({ query, eventsADay: 6 });
      const each: number[] = [];
      for (const call of [today, today, timeline('原油'), timeline(''), () => api.trends({})])
        each.push(await milliseconds(call));
      return each;
    }, library);
    rmSync(library, { recursive: true });
    printRow([
      size.toLocaleString('en'),
      Math.round(seconds),
      (seconds / first).toFixed(1),
      Math.round(peakMegabytes),
      ...times,
    ]);
  }
}
