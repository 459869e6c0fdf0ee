// A training's articles go from the library to the engine through a file, so that only the engine ever holds them all.
import { createHash } from 'node:crypto';
import type { Dataset, Example } from '../../shared/examples';
import { Problem } from '../../shared/problem';
import { readRecords, recordWriter } from './records';

const PARTS = ['train', 'valid', 'test', 'unlabelled'] as const;
type Part = (typeof PARTS)[number];
type Names = Omit<Dataset, Part>;
type Article = Omit<Example, 'cells'> & { cells?: Uint8Array };

/** A dataset whose articles are fetched a page at a time. */
export type PagedDataset = Names & Record<Part, { count: number; pages: Iterable<Article[]> }>;

/** What is known of a dataset without reading its file. */
export interface DatasetOutline {
  labels: string[];
  counts: Record<'train' | 'valid' | 'test', number>;
  /** Of the training articles. */
  reviewed: number;
  /** The same for the same tagged articles, however much untagged news has come since. */
  fingerprint: string;
}

/** One array for a page's cells is far quicker to write and read than one for each article. */
type Page = { part: Part; articles: Article[]; cells: Uint8Array };

export function writeDataset(file: string, dataset: PagedDataset): DatasetOutline {
  const { labels, descriptions, testLabels, train, valid, test } = dataset;
  const hash = createHash('sha1').update(JSON.stringify([testLabels, descriptions, train.count, valid.count]));
  let reviewed = 0;
  const writer = recordWriter(file);
  try {
    writer.add({ labels, descriptions, testLabels });
    for (const part of PARTS)
      for (const page of dataset[part].pages) {
        for (const { title, body, cells } of page) if (cells) hash.update(`${title}\0${body}\0`).update(cells);
        if (part === 'train') reviewed += page.filter(({ isReviewed }) => isReviewed).length;
        const articles = page.map(({ cells: _, ...article }) => article);
        writer.add({ part, articles, cells: Buffer.concat(page.flatMap(({ cells }) => cells ?? [])) } satisfies Page);
      }
    writer.finish();
  } finally {
    writer.close();
  }
  const counts = { train: train.count, valid: valid.count, test: test.count };
  return { labels, counts, reviewed, fingerprint: hash.digest('hex') };
}

export function readDataset(file: string): Dataset {
  const records = readRecords<[Names, ...Page[]]>(file);
  if (!records) throw new Problem('trainingStateLost');
  const [names, ...pages] = records;
  const pagesOf = (part: Part) => pages.filter((page) => page.part === part);
  const examples = (part: Part, { length: width }: string[]) =>
    pagesOf(part).flatMap((page) => {
      // A view would keep the whole page's bytes alive.
      const cells = new Uint8Array(page.cells);
      return page.articles.map((article, i) => ({ ...article, cells: cells.subarray(i * width, (i + 1) * width) }));
    });
  return {
    ...names,
    train: examples('train', names.labels),
    valid: examples('valid', names.labels),
    test: examples('test', names.testLabels),
    unlabelled: pagesOf('unlabelled').flatMap(({ articles }) => articles),
  };
}
