import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Split } from '../src/shared/articles';
import type { Text } from '../src/shared/examples';

export interface CorpusArticle extends Text {
  id: string;
  published: string | null;
  labels: string[];
}

export const corpusFile = (data: string, corpus: string, split: Split) => join(data, corpus, `${split}.jsonl.gz`);

export const readCorpus = (data: string, corpus: string, split: Split): CorpusArticle[] =>
  gunzipSync(readFileSync(corpusFile(data, corpus, split)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as CorpusArticle);
