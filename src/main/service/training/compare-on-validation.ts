import { measure } from '../../ml/metrics/measure';
import { getTexts } from '../../library/triage/articles';
import { knownCells } from '../../library/training/dataset';
import type { QueryContext } from '../runtime/query-context';
import { scoresOf, type Scores } from '../quality/scores';

const ARTICLES = { least: 10, most: 2000 };

function sightOf(scores: Scores) {
  const stored = scores.heldOut();
  return {
    stored,
    heldOutAt: new Map(stored?.keys.map((key, place) => [key, place])),
    learned: new Set(stored?.train.concat(stored.valid)),
  };
}

/**
 * The mean of micro-F1 and macro-F1 for two models, on validation articles that neither has the advantage on.
 * Null where there are too few to tell. No test article is used.
 */
export async function compareOnValidation(context: QueryContext, ownId: string, rivalId: string) {
  const [own, rival] = [await scoresOf(context, ownId), await scoresOf(context, rivalId)];
  const [ownSight, rivalSight] = [sightOf(own), sightOf(rival)];
  const { tags, names } = own.mapping;
  const cells = knownCells(context.library, names);

  const unseen = [...ownSight.heldOutAt.keys()].filter(
    (key) => rivalSight.heldOutAt.has(key) || !rivalSight.learned.has(key),
  );
  // A fine-tuning leaves its parent's validation articles alone, so they show what it has forgotten.
  const inherited = (ownSight.stored?.valid ?? []).filter(
    (key) => !ownSight.heldOutAt.has(key) && rivalSight.learned.has(key),
  );
  const keys = [...unseen, ...inherited]
    .filter((key) => cells.has(key))
    .sort((a, b) => a - b)
    .slice(-ARTICLES.most);
  if (keys.length < ARTICLES.least) return null;

  async function quality(scores: Scores, { stored, heldOutAt }: typeof ownSight): Promise<number> {
    const isStored = (key: number) => ownSight.heldOutAt.has(key) && heldOutAt.has(key);
    const texts = getTexts(
      context.library,
      keys.filter((key) => !isStored(key)),
    );
    const live = new Map((await scores.score(texts)).map((logits, i) => [texts[i]!.key, logits]));
    const places = names.map((name) => scores.mapping.names.indexOf(name));
    const margins = keys
      .map((key) => scores.mapping.margins(live.get(key) ?? stored!.logitsOf(heldOutAt.get(key)!)))
      .map((row) => Float32Array.from(places, (place) => row[place] ?? -Infinity));
    const { microF1, macroF1 } = measure(
      tags,
      keys.map((key) => ({ cells: cells.get(key)! })),
      margins,
    );
    return ((microF1 ?? 0) + (macroF1 ?? 0)) / 2;
  }
  return { own: await quality(own, ownSight), rival: await quality(rival, rivalSight), articles: keys.length };
}
