// The watchlist against the wires' own links from stories to shares, and what a long watchlist costs.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Watchlist } from '../src/main/ml/companies/watchlist';
import { plainText } from '../src/shared/fold-text';
import { seededRandom } from '../src/shared/random';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const LONG_LIST = 5000;
const SAMPLE = 200;

interface Flash {
  title: string;
  body: string;
  stocks: { code: string; name: string }[];
}

const daysIn = (data: string) =>
  readdirSync(join(data, 'wires'))
    .filter((name) => name.endsWith('.jsonl.gz'))
    .map((name) => join(data, 'wires', name));

const flashesOf = (day: string) =>
  gunzipSync(readFileSync(day))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Flash);

/** Every share that any story links to by name. */
const linkedCompanies = (flashes: Flash[]) =>
  new Map(
    flashes.flatMap(({ stocks }) => stocks.filter(({ name }) => name).map(({ code, name }) => [name, code] as const)),
  );

/** Links are not exhaustive, so they give no precision. It writes a sample of mentions to be labelled for that. */
function printRecall(flashes: Flash[], sampleFile: string): void {
  const watchlist = new Watchlist(
    [...linkedCompanies(flashes)].map(([name, code], id) => ({
      id,
      name,
      aliases: [],
      tickers: [code],
      dismissedPhrases: [],
    })),
  );
  const random = seededRandom(2);
  const mentions: { order: number; line: string }[] = [];
  let [named, found] = [0, 0];
  for (const flash of flashes) {
    const spots = new Map(watchlist.mentionsIn(flash).map((spot) => [spot.company.name, spot]));
    const { text } = plainText(`${flash.title}\n${flash.body}`);
    const linked = flash.stocks.filter(({ name }) => name && text.includes(plainText(name).text));
    named += linked.length;
    found += linked.filter(({ name }) => spots.has(name)).length;
    for (const [name, { before, found: written, after }] of spots)
      mentions.push({
        order: random(),
        line: `${name}\t${before.slice(-16)}[${written}]${after.slice(0, 16)}`.replaceAll('\n', ' '),
      });
  }
  const sample = mentions.sort((a, b) => a.order - b.order).slice(0, SAMPLE);
  writeFileSync(sampleFile, sample.map(({ line }) => `${line}\n`).join(''));
  const printRow = startTable(['Companies', 'Links that the text names', 'Found', 'Share', 'All mentions']);
  printRow([watchlist.companies.length, named, found, `${((100 * found) / named).toFixed(1)}%`, mentions.length]);
  console.log(`A sample of mentions is in ${sampleFile}.`);
}

/** The real names, and then made-up ones from their halves. */
function longList(flashes: Flash[]): string {
  const companies = linkedCompanies(flashes);
  const [names, random] = [[...companies.keys()], seededRandom(1)];
  const any = () => names[Math.floor(random() * names.length)]!;
  while (companies.size < LONG_LIST) {
    const name = any().slice(0, 2) + any().slice(-2);
    if (!companies.has(name)) companies.set(name, String(900_000 + companies.size));
  }
  return ['简称,代码', ...[...companies].map((row) => row.join())].join('\n');
}

function printCosts(days: string[], list: string): void {
  const seconds = (library: string, args: string[]) => runTagwire(library, args).seconds;
  const [plain, watched] = [join(scratchFolder(), 'plain'), join(scratchFolder(), 'watched')];
  const [first = '', ...others] = days;
  const day = seconds(plain, ['import', first]);
  seconds(watched, ['import', first]);
  const listed = seconds(watched, ['companies', 'import', list]);
  const [without, withList] = [plain, watched].map((library) => seconds(library, ['import', ...others]));
  const printRow = startTable(['One day, s', '5,000 companies, s', 'Four more days, s', 'With the list, s', '×']);
  printRow([day, listed, without!, withList!, withList! / without!].map((figure) => figure.toFixed(2)));
}

export function benchMentions({ data, keep = scratchFolder() }: { data: string; keep?: string }): void {
  mkdirSync(keep, { recursive: true });
  const days = daysIn(data);
  const flashes = days.flatMap(flashesOf);
  printRecall(flashes, join(keep, 'mentions-sample.tsv'));
  const list = join(keep, 'companies.csv');
  writeFileSync(list, longList(flashes));
  printCosts(days, list);
}
