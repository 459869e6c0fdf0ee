import type { Text } from '../../shared/examples';
import { Problem, causeOf } from '../../shared/problem';
import type { Model } from './model-file';
import type { Logits } from '../ml/examples';
import type { Scorer } from './kinds/kind';
import { kindEntry, resolveSettings } from './kinds/registry';
import { LazyTokens, hasWords, tokenize, wordsIn, type Tokens } from '../ml/text/tokenize';
import { STOP_WORDS } from '../ml/text/vocabulary';

/** Evidence is looked for in this many words of the title and of the body. */
const WORDS_WEIGHED = 200;
const MOST_EVIDENCE = 8;
/** A word must matter this much, as a share of the one that matters most. */
const LEAST_SHARE = 0.2;

/** An article with no words gets no tag, whatever a model's biases would say. */
export async function scoreTokens(scorer: Scorer, articles: Tokens[]): Promise<Logits> {
  const logits = await scorer.score(articles);
  return logits.map((row, i) => (hasWords(articles[i]!) ? row : row.fill(-Infinity)));
}

/** The words without which the label's score falls most. This needs nothing of a model but its scores. */
async function evidenceFor(scorer: Scorer, tokens: Tokens, label: number): Promise<string[]> {
  const [title, body] = [tokens.title, tokens.body].map((part) => wordsIn(part).slice(0, WORDS_WEIGHED)) as [
    string[],
    string[],
  ];
  const without = (word?: string) => ({
    title: title.filter((other) => other !== word).join(' '),
    body: body.filter((other) => other !== word).join(' '),
  });
  const words = [...new Set([...title, ...body])].filter((word) => !STOP_WORDS.has(word));
  const [whole, ...rest] = await scorer.score([without(), ...words.map(without)]);
  const falls = words
    .map((word, i) => ({ word, fall: whole![label]! - rest[i]![label]! }))
    .sort((a, b) => b.fall - a.fall);
  return falls
    .filter(({ fall }) => fall > 0 && fall >= LEAST_SHARE * falls[0]!.fall)
    .slice(0, MOST_EVIDENCE)
    .map(({ word }) => word);
}

/** A model file may come from anyone, so a trial shows that its parts fit. */
async function loadScorer(model: Model, file: string): Promise<Scorer> {
  const { kind, settings, labels } = model.manifest;
  const [loaded, resolved] = [await kindEntry(kind).load(), await resolveSettings(kind, settings)];
  let scorer: Scorer | undefined;
  try {
    scorer = await loaded.load(model, resolved);
    const [trial] = await scorer.score([{ title: '', body: model.vocabulary.at(-1) ?? '' }]);
    if (trial?.length !== labels.length || !trial.every(Number.isFinite))
      throw new Error('its weights do not fit its tags');
    return scorer;
  } catch (error) {
    scorer?.dispose();
    throw new Problem('modelDamaged', { file, cause: causeOf(error) });
  }
}

export async function loadTagger(model: Model, file: string) {
  const { labels } = model.manifest;
  const scorer = await loadScorer(model, file);
  return {
    labels,
    score: (texts: Text[]) =>
      scoreTokens(
        scorer,
        texts.map((source) => new LazyTokens(source)),
      ),
    evidence: (text: Text, label: number) => evidenceFor(scorer, tokenize(text), label),
    withoutEdges: async (text: Text, label: number) =>
      (await scorer.withoutEdges?.(new LazyTokens(text), label)) ?? null,
    dispose: () => scorer.dispose(),
  };
}

export type Tagger = Awaited<ReturnType<typeof loadTagger>>;
