import type { Article } from '../../../shared/articles';
import { chunks } from '../../../shared/chunks';
import type { DataFormat, ReportSetup } from '../../../shared/reports';
import type { Library } from '../../library/db/library';
import { tagsAfterReview } from '../../library/sources/later-tags';
import { getArticles } from '../../library/triage/articles';
import { descriptionDealer } from '../../library/triage/tag-descriptions';
import { advance, type SharedProgress } from '../runtime/shared-progress';
import { searchFor, select, type ReportRequest } from './selection';

const BATCH = 250;

const withoutLeftOut = (article: Article, { suggestions, notes, excerpts }: ReportSetup): Article => ({
  ...article,
  ...(!suggestions && { suggested: [] }),
  ...(!notes && { note: '' }),
  ...(!excerpts && { body: '' }),
});

/** An import reads a review as covering every tag, so the row must name those that are newer than it. */
function articlesToExport(library: Library, keys: number[]): Article[] {
  const later = tagsAfterReview(library, keys);
  return getArticles(library, keys).map((article) => ({
    ...article,
    undecided: [...new Set([...article.undecided, ...(later.get(article.key) ?? [])])].sort(),
  }));
}

/** Writes straight to `file`, so the caller gives a temporary one. */
export async function writeDataFile(
  library: Library,
  request: ReportRequest,
  { file, format }: { file: string; format: DataFormat },
  progress: SharedProgress,
) {
  const selected = library.read(() => select(library, searchFor(library, request)));
  const keys = selected.run.articles;
  const isWholeLibrary = !request.query.trim() && request.period === 'all' && !request.keys && !request.again;
  // Retention may remove some meanwhile.
  let written = 0;
  function* batches() {
    written = 0;
    const descriptionsFor = descriptionDealer(library, isWholeLibrary);
    for (const [index, batch] of chunks(keys, BATCH).entries()) {
      advance(progress, (index * BATCH) / keys.length);
      const articles = articlesToExport(library, batch);
      written += articles.length;
      yield articles
        .map((article) => withoutLeftOut(article, request))
        .map((article) => ({ ...article, descriptions: descriptionsFor(article) }));
    }
  }
  const { writeArticles } = await import('../../report/data-file');
  await writeArticles(file, format, batches, keys.length);
  return { selected, articles: written };
}
