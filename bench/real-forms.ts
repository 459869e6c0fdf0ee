import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const MOST_MEGABYTES = 600;

interface Exported {
  body: string;
  published: string | null;
  labels: string[];
}
/** Any other field must equal the export's. */
type Expected = Partial<Exported> & { bodyHas?: string };

interface Case {
  options: string[];
  articles: Expected[];
}

const timeOf = (date: string | null) => date && Date.parse(date);

const matches = (found: Exported, { bodyHas = '', published, labels, ...rest }: Expected) =>
  found.body.includes(bodyHas) &&
  (published === undefined || timeOf(published) === timeOf(found.published)) &&
  (!labels || isDeepStrictEqual(labels.toSorted(), found.labels.toSorted())) &&
  isDeepStrictEqual({ ...found, ...rest }, found);

function check(path: string, { options, articles }: Case): { fault?: string; peakMegabytes: number } {
  const library = scratchFolder();
  const { peakMegabytes } = runTagwire(library, ['import', path, ...options]);
  const file = join(scratchFolder(), 'articles.jsonl');
  runTagwire(library, ['export', '--out', file]);
  const lines = existsSync(file) ? (readFileSync(file, 'utf8').match(/.+/g) ?? []) : [];
  const found = lines.map((line) => JSON.parse(line) as Exported);
  const missing = articles.find((expected) => !found.some((article) => matches(article, expected)));
  if (found.length !== articles.length)
    return { fault: `${found.length} of ${articles.length} articles`, peakMegabytes };
  if (missing) return { fault: `wanted ${JSON.stringify(missing)} in ${lines.join(' ')}`, peakMegabytes };
  return { fault: peakMegabytes > MOST_MEGABYTES ? 'too much memory' : undefined, peakMegabytes };
}

/** `folder` has an expected.json, which names its files and the articles that each must give. */
export function benchRealForms({ folder, only }: { folder: string; only?: string[] }): void {
  // A new library takes its zone from the computer.
  process.env.TZ = 'UTC';
  const all = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Record<string, Case>;
  const cases = Object.entries(all).filter(([name]) => only?.some((part) => name.includes(part)) ?? true);
  const printRow = startTable(['File', 'Peak MB', 'Result']);
  let right = 0;
  for (const [name, expected] of cases) {
    try {
      const { fault, peakMegabytes } = check(join(folder, name), expected);
      printRow([name, Math.round(peakMegabytes), fault ?? 'right']);
      if (!fault) right++;
    } catch {
      printRow([name, '–', 'refused']);
    }
  }
  console.log(`\n${right} of ${cases.length} are right.`);
  if (right < cases.length) process.exitCode = 1;
}
