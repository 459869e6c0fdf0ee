import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { SPLITS, type Split } from '../src/shared/articles';
import type { Text } from '../src/shared/examples';
import { scratchFolder } from './scratch';

export interface CorpusArticle extends Text {
  id: string;
  published: string | null;
  labels: string[];
}

export const corpusFile = (data: string, corpus: string, split: Split) => join(data, corpus, `${split}.jsonl.gz`);

export const splitsOf = (data: string, corpus: string) =>
  SPLITS.filter((split) => split !== 'valid' || existsSync(corpusFile(data, corpus, split)));

/** Returns a file to import. */
export function writeArticles(articles: object[]): string {
  const file = join(scratchFolder(), 'articles.jsonl');
  writeFileSync(file, articles.map((article) => JSON.stringify(article)).join('\n'));
  return file;
}

export const readCorpus = (data: string, corpus: string, split: Split): CorpusArticle[] =>
  gunzipSync(readFileSync(corpusFile(data, corpus, split)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as CorpusArticle);
