import type { IncomingArticle } from '../../../../shared/articles';
import type { Text } from '../../../../shared/examples';
import { indexedText } from '../../search/full-text';
import { storyHashesOf } from '../stories/hashes';
import { bodyKey, textHash } from './identity';

export interface PreparedArticle extends IncomingArticle {
  textHash: string;
  bodyKey: string;
  storyHashes: number[];
  indexed: Text;
}

/** The part of storing an article that needs no library, and so can run on the thread that reads it. It adds to the article. */
export const prepare = (article: IncomingArticle): PreparedArticle =>
  Object.assign(article, {
    textHash: textHash(article),
    bodyKey: bodyKey(article),
    storyHashes: storyHashesOf(article),
    indexed: indexedText(article),
  });
