// A training's articles as vectors of terms, in the library's order.
import { Cell } from '../../../shared/examples';
import type { TokenizedExample } from '../../ml/examples';
import { Lexicon } from '../../ml/text/lexicon';
import { textOf } from '../../ml/text/tokenize';
import type { FitJob, Parameters } from './kind';
import { floatsIn, integersIn, storedLists } from './stored-list';

export interface Article extends TokenizedExample {
  vector: Int32Array;
  positives: number[];
  /** False for one that a parent model has learned from already. */
  isFresh: boolean;
}

export function articlesOf(
  { train, valid, fresh }: FitJob<unknown>,
  vectorsOf: (examples: TokenizedExample[]) => Int32Array[],
): Article[] {
  const examples = train.concat(valid).sort((a, b) => a.key - b.key);
  const vectors = vectorsOf(examples);
  return examples.map((example, i) => {
    const positives: number[] = [];
    for (let label = -1; (label = example.cells.indexOf(Cell.positive, label + 1)) >= 0;) positives.push(label);
    return { ...example, vector: vectors[i]!, positives, isFresh: fresh?.has(example.key) ?? true };
  });
}

export function lexiconIn({ arrays }: Pick<Parameters, 'arrays'>): Lexicon {
  const terms = integersIn(arrays, 'terms');
  return new Lexicon(terms, floatsIn(arrays, 'idf', terms.length), arrays.unknownIdf?.values[0]);
}

export const packLexicon = ({ terms, idf, unknownIdf }: Lexicon) =>
  storedLists({ terms, idf, unknownIdf: Float32Array.of(unknownIdf) });

export function readArticles(job: FitJob<unknown>): { lexicon: Lexicon; articles: Article[] } {
  let lexicon!: Lexicon;
  const articles = articlesOf(job, (examples) => {
    const texts = examples.map(({ tokens }) => textOf(tokens));
    const learned = Lexicon.learn(texts, job.labels, { parent: job.parent && lexiconIn(job.parent) });
    lexicon = learned.lexicon;
    return learned.vectors;
  });
  return { lexicon, articles };
}
