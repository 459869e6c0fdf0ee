// A new library on the real service, for the benchmarks that play an analyst.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from '../src/main/ml/metrics/compare';
import { openService } from '../src/main/service';
import type { CorpusArticle } from './corpus';
import { PROGRAM_FOLDER } from './product';
import { scratchFolder } from './scratch';

export const withTag = (articles: CorpusArticle[], tag: string) =>
  articles.filter(({ labels }) => labels.includes(tag));

export function newLibrary() {
  const folder = scratchFolder();
  const service = openService({ folder, programFolder: PROGRAM_FOLDER });
  const { api } = service;
  let files = 0;
  function fileOf(articles: object[]): string {
    const file = join(folder, `news-${++files}.jsonl`);
    writeFileSync(file, articles.map((article) => JSON.stringify(article)).join('\n'));
    return file;
  }
  return {
    api,
    close: () => service.close(),
    addReviewed: (articles: CorpusArticle[]) => api.importFiles({ files: [fileOf(articles)], split: 'train' }),
    addUntagged: (articles: CorpusArticle[]) =>
      api.importFiles({ files: [fileOf(articles.map(({ labels: _, ...article }) => article))] }),
    /** How the active model does on each of the tags, also one that it never met. */
    async countHits(articles: CorpusArticle[], tags: string[]) {
      const predictions = await api.predict({ file: fileOf(articles) });
      return tags.map((tag) => {
        const suggested = articles.filter((_, i) => predictions[i]!.labels.includes(tag));
        return {
          hits: withTag(suggested, tag).length,
          suggested: suggested.length,
          support: withTag(articles, tag).length,
        };
      });
    },
  };
}

export const macroF1 = (counts: Record<'hits' | 'suggested' | 'support', number>[]) =>
  mean(counts.map(({ hits, suggested, support }) => (2 * hits) / (suggested + support)));
