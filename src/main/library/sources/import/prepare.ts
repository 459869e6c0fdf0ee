import type { IncomingArticle } from '../../../../shared/articles';
import type { Text } from '../../../../shared/examples';
import { indexedText } from '../../search/full-text';
import { marksOf } from '../stories/hashes';
import { sentencesOf } from '../stories/sentences';
import { bodyKey, textHash } from './identity';

export interface PreparedArticle extends IncomingArticle {
  textHash: string;
  bodyKey: string;
  marks: number[];
  indexed: Text;
}

/** The part of storing an article that needs no library, and so can run on the thread that reads it. */
export const prepare = (article: IncomingArticle): PreparedArticle => ({
  ...article,
  textHash: textHash(article),
  bodyKey: bodyKey(article),
  marks: marksOf(sentencesOf(article)),
  indexed: indexedText(article),
});
