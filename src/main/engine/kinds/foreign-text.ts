import type { Lexicon } from '../../ml/text/lexicon';
import { textOf } from '../../ml/text/tokenize';
import type { Scorer } from './kind';

/** Below any threshold, however far the analyst moves it. */
export const NO_TAG = -30;

/** Suggests nothing for an article in a language that the model has not learned. */
export const sparingForeignText = (lexicon: Lexicon, scorer: Scorer): Scorer => ({
  ...scorer,
  score: async (articles) =>
    (await scorer.score(articles)).map((logits, i) =>
      lexicon.isForeign(textOf(articles[i]!)) ? logits.fill(NO_TAG) : logits,
    ),
});
