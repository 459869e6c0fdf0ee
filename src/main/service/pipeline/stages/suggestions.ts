import type { Text } from '../../../../shared/examples';
import { getSetting } from '../../../library/db/settings';
import { hasModel, modelFiles } from '../../../library/models/models';
import {
  replaceSuggestions,
  scoredArticles,
  unsettledArticles,
  type Scored,
} from '../../../library/models/suggestions';
import { getTexts } from '../../../library/triage/articles';
import { steeringOf } from '../../../library/triage/steering';
import { findTag } from '../../../library/triage/tags';
import { rankTags } from '../../models/ranking';
import { installStarter, isStarter, modelFor } from '../../models/starters';
import { TagMapping } from '../../models/tag-mapping';
import type { QueryContext } from '../../runtime/query-context';
import type { Stage } from '../stage';

const unscored = (key: number): Scored => ({ key, suggested: [], nearMisses: [] });

async function score({ library, models }: QueryContext, model: string, texts: (Text & { key: number })[]) {
  const file = modelFiles(library, model).model;
  const labels = await models.labels(file);
  const logits = await models.score(
    file,
    texts.map(({ title, body }) => ({ title, body })),
  );
  return library.read(() => {
    const mapping = new TagMapping(library, model, labels);
    const ids = new Map(mapping.names.map((name) => [name, findTag(library, name)]));
    const allows = steeringOf(
      library,
      texts.map(({ key }) => key),
    );
    const withIds = (key: number, tags: { name: string; confidence: number }[]) =>
      tags.flatMap(({ name, confidence }) => {
        const tag = ids.get(name);
        return tag === undefined || !allows(tag, key) ? [] : { tag, confidence };
      });
    return texts.map(({ key }, i): Scored => {
      const { suggested, nearMisses } = rankTags(mapping, mapping.margins(logits[i]!));
      return { key, model, suggested: withIds(key, suggested), nearMisses: withIds(key, nearMisses) };
    });
  });
}

/** The active model's tags for each article that a review has not settled. */
export const suggestions: Stage<Scored> = {
  batchSize: 250,

  /** The starter for the other language is put to use when its first story comes. */
  async prepare(context, keys) {
    const { library } = context;
    const active = getSetting(library, 'activeModel');
    if (!active || !isStarter(active)) return;
    const texts = getTexts(library, unsettledArticles(library, active, keys));
    for (const starter of new Set(texts.map((text) => modelFor(active, text)))) await installStarter(context, starter);
  },

  async compute(context, keys) {
    const { library } = context;
    const active = getSetting(library, 'activeModel');
    const byModel = new Map<string, ReturnType<typeof getTexts>>();
    for (const text of active ? getTexts(library, keys) : []) {
      const model = modelFor(active!, text);
      byModel.set(model, [...(byModel.get(model) ?? []), text]);
    }
    const results = new Map(scoredArticles(library, keys).map((key) => [key, unscored(key)]));
    for (const [model, texts] of byModel) {
      const open = new Set(hasModel(library, model) ? unsettledArticles(library, model, keys) : []);
      const wanted = texts.filter(({ key }) => open.has(key));
      if (wanted.length > 0) for (const scored of await score(context, model, wanted)) results.set(scored.key, scored);
    }
    return [...results.values()];
  },

  write: ({ library }, scored) => replaceSuggestions(library, scored),
  fallback: unscored,
};
