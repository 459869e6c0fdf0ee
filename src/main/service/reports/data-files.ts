import type { Article } from '../../../shared/articles';
import { chunks } from '../../../shared/chunks';
import type { DataFormat, ReportSetup } from '../../../shared/reports';
import type { Library } from '../../library/db/library';
import { getArticles } from '../../library/triage/articles';
import { advance, type SharedProgress } from '../runtime/shared-progress';
import { searchFor, select, type ReportRequest } from './selection';

const BATCH = 250;

const withoutLeftOut = (article: Article, { suggestions, notes, excerpts }: ReportSetup): Article => ({
  ...article,
  ...(!suggestions && { suggested: [] }),
  ...(!notes && { note: '' }),
  ...(!excerpts && { body: '' }),
});

/** Writes straight to `file`, so the caller gives a temporary one. */
export async function writeDataFile(
  library: Library,
  request: ReportRequest,
  { file, format }: { file: string; format: DataFormat },
  progress: SharedProgress,
) {
  const selected = library.read(() => select(library, searchFor(library, request)));
  const keys = selected.run.articles;
  // Retention may remove some meanwhile.
  let written = 0;
  function* batches() {
    for (const [index, batch] of chunks(keys, BATCH).entries()) {
      advance(progress, (index * BATCH) / keys.length);
      const articles = getArticles(library, batch);
      written += articles.length;
      yield articles.map((article) => withoutLeftOut(article, request));
    }
  }
  const { writeArticles } = await import('../../report/data-file');
  await writeArticles(file, format, batches(), keys.length);
  return { selected, articles: written };
}
