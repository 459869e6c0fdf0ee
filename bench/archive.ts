// A large archive, made from real articles with their figures changed. Many are thus near copies that must stay apart.
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../src/shared/random';
import { readCorpus } from './corpus';
import { runTagwire } from './product';

export const SIZES = [50_000, 500_000];
const SOURCES = 40;
const [START, MINUTES_APART] = [Date.parse('2024-01-01'), 2];
const REVIEWED_EVERY = 20;
const LINES_A_WRITE = 5000;

/** The true tags are in `truth`, which an import ignores, and on one article in twenty in `labels` too. */
export function* archiveOf(data: string, size: number, seed = 1) {
  const random = seededRandom(seed);
  const corpora = ['reuters21578', 'cls_telegraph'].map((corpus) => readCorpus(data, corpus, 'train'));
  const refigured = (text: string) => text.replaceAll(/\d/g, () => String(Math.floor(10 * random())));
  for (let i = 0; i < size; i++) {
    const corpus = corpora[Math.floor(2 * random())]!;
    const { title, body, labels } = corpus[Math.floor(random() * corpus.length)]!;
    yield {
      id: `${seed}-${i}`,
      source: `Wire ${Math.floor(SOURCES * random() ** 2)}`,
      title: refigured(title),
      body: refigured(body),
      published: new Date(START + i * MINUTES_APART * 60_000).toISOString(),
      truth: labels,
      ...(i % REVIEWED_EVERY === 0 && { labels }),
    };
  }
}

export function archiveFile(data: string, folder: string, size: number, seed = 1): string {
  const file = join(folder, `archive-${size}-${seed}.jsonl`);
  if (existsSync(file)) return file;
  mkdirSync(folder, { recursive: true });
  const lines: string[] = [];
  for (const article of archiveOf(data, size, seed))
    if (lines.push(`${JSON.stringify(article)}\n`) === LINES_A_WRITE) appendFileSync(file, lines.splice(0).join(''));
  appendFileSync(file, lines.join(''));
  return file;
}

export const libraryIn = (folder: string, size: number) => join(folder, `library-${size}`);

export const importArchive = (data: string, folder: string, size: number) =>
  runTagwire(libraryIn(folder, size), ['import', archiveFile(data, folder, size)]);
