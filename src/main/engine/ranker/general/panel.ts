// All that the general ranker is told of one language's articles.
import type { Text } from '../../../../shared/examples';
import type { Language } from '../../../ml/text/language';
import { floatsIn } from '../../kinds/stored-list';
import type { Arrays } from '../../nn/training/arrays';
import type { Evidence } from '../panel';
import { evidenceOf, learnClues } from './clues';
import type { LessonArticle } from './lesson';
import { learnMeasures, measure } from './measures';
import { newsReader, type News } from './news';

/**
 * Learns from the lesson that the news was read from, without the articles that are held out.
 * `evidence` is for the lesson's own articles, each scored as if it had been left out.
 */
export function learnPanel(
  news: News,
  lesson: LessonArticle[],
  language: Language,
  isHeldOut?: (row: number) => boolean,
) {
  const cells = lesson.map((article, row) => (isHeldOut?.(row) ? undefined : article.cells));
  const measured = learnMeasures(news, cells);
  const isReviewed = (row: number) => Boolean(lesson[row]!.isReviewed);
  const arrays = { ...news.arrays, ...measured.arrays, ...learnClues(news, language, cells, measured, isReviewed) };
  return { arrays, evidence: (rows: number[]) => evidenceOf(arrays, measured.sheets, news.readings.words, rows) };
}

export function loadPanel(arrays: Arrays): (texts: Text[]) => Evidence[] {
  const labels = floatsIn(arrays, 'examples').length;
  const read = newsReader(arrays, labels);
  return (texts) => {
    const articles = read(texts);
    return evidenceOf(arrays, measure(arrays, articles, labels), articles.readings.words);
  };
}
