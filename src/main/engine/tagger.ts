import type { Dataset, Text } from '../../shared/examples';
import type { Metrics } from '../../shared/models';
import { Problem } from '../../shared/problem';
import { measure, withUnknown } from './metrics/measure';
import type { Model } from './model-file';
import type { Logits, Scorer } from './models/kind';
import { kindEntry, resolveSettings } from './models/registry';
import { tokenize, type Tokens } from './text/tokenize';

export interface Tagging {
  /** Each label's confidence, from 0 to 1, with its threshold at 0.5. */
  scores: Float32Array;
  /** The labels that pass their threshold, surest first. */
  suggested: number[];
}

/** An article with no words gets no tag, whatever a model's biases would say. */
export async function scoreTokens(scorer: Scorer, articles: Tokens[]): Promise<Logits> {
  const logits = await scorer.score(articles);
  return logits.map((row, i) => (articles[i]!.title || articles[i]!.body ? row : row.fill(-Infinity)));
}

export async function loadTagger(model: Model, file: string) {
  const { kind, settings, labels } = model.manifest;
  const scorer = (await kindEntry(kind).load()).load(model, await resolveSettings(kind, settings));
  const logitsOf = (texts: Text[]) => scoreTokens(scorer, texts.map(tokenize));

  const [trial] = await scorer.score([{ title: '', body: '' }]);
  if (trial?.length !== labels.length || !trial.every(Number.isFinite)) {
    scorer.dispose();
    throw new Problem('modelDamaged', { file, cause: 'its weights do not fit its tags' });
  }

  return {
    labels: labels.map(({ name }) => name),

    tag: async (texts: Text[]): Promise<Tagging[]> =>
      (await logitsOf(texts)).map((logits) => {
        const margins = logits.map((logit, i) => logit - labels[i]!.cut);
        return {
          scores: margins.map((margin) => 1 / (1 + Math.exp(-margin))),
          suggested: [...margins.keys()].filter((i) => margins[i]! >= 0).sort((a, b) => margins[b]! - margins[a]!),
        };
      }),

    evaluate: async (
      { testLabels, test }: Pick<Dataset, 'testLabels' | 'test'>,
      tailBelow?: number,
    ): Promise<Metrics> => measure(withUnknown(labels, testLabels), test, await logitsOf(test), tailBelow),

    dispose: () => scorer.dispose(),
  };
}

export type Tagger = Awaited<ReturnType<typeof loadTagger>>;
