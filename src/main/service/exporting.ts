import { chunks } from '../../shared/chunks';
import { getArticles } from '../library/articles';
import { search } from '../library/search';
import { writeDataFile } from '../report/data-file';
import type { Context } from './context';

const BATCH = 500;

export const exportArticles = ({ library, jobs }: Context, query: string, file: string) =>
  jobs.run({ kind: 'export', phase: 'writing' }, async ({ signal, report }) => {
    const keys = search(library, query);
    function* batches() {
      for (const [index, batch] of chunks(keys, BATCH).entries()) {
        signal.throwIfAborted();
        report({ phase: 'writing', fraction: (index * BATCH) / keys.length });
        yield getArticles(library, batch);
      }
    }
    await writeDataFile(file, batches());
    return { file, articles: keys.length };
  });
