import { Cell } from '../../../../shared/examples';
import type { FitJob, StoredArray } from '../../kinds/kind';
import { tokenize, wordsOf } from '../../../ml/text/tokenize';
import { STOP_WORDS } from '../../../ml/text/vocabulary';
import { atLength, meanOfRows, stacked, type Table } from './vectors';

/** Finds the rows of those words that have a vector. In a fine-tuning, only the parent's words have. */
function rowFinder({ parent }: Pick<FitJob<unknown>, 'parent'>, vocabulary: string[]) {
  const rowOf = new Map((parent?.vocabulary ?? vocabulary).map((word, row) => [word, row]));
  return (words: string[]) => words.flatMap((word) => (STOP_WORDS.has(word) ? [] : (rowOf.get(word) ?? [])));
}

type Named = Pick<FitJob<unknown>, 'labels' | 'descriptions' | 'parent'>;

/** The mean word vector of each label's name and description. Zero where none of their words is known. */
export function nameVectors(job: Named, vocabulary: string[], table: Table): Float32Array[] {
  const rowsOf = rowFinder(job, vocabulary);
  return job.labels.map((title, label) =>
    meanOfRows(table, rowsOf(wordsOf(tokenize({ title, body: job.descriptions?.[label] ?? '' })))),
  );
}

/** Where a name says nothing, as a code does, the label takes what sets its articles' words apart from the others'. */
export function labelVectors(
  job: Named & Pick<FitJob<unknown>, 'train'>,
  vocabulary: string[],
  table: Table,
): StoredArray {
  const rowsOf = rowFinder(job, vocabulary);
  const articles = stacked(job.train.map(({ tokens }) => meanOfRows(table, rowsOf(wordsOf(tokens)))));
  const all = [...job.train.keys()];
  const overall = meanOfRows(articles, all);
  const ofArticles = (label: number) =>
    meanOfRows(
      articles,
      all.filter((article) => job.train[article]!.cells[label] === Cell.positive),
    ).map((value, i) => value - overall[i]!);
  return stacked(
    nameVectors(job, vocabulary, table).map((named, label) =>
      atLength(named.some(Boolean) ? named : ofArticles(label)),
    ),
  );
}
