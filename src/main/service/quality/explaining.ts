import { foldText } from '../../../shared/fold-text';
import type { Influence } from '../../../shared/quality';
import { wantedTerms } from '../../../shared/query/compose';
import { parseQuery } from '../../../shared/query/parse';
import { requireText } from '../../library/triage/articles';
import { hasModel } from '../../library/models/models';
import { listRules } from '../../library/triage/rules';
import { getSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';
import { modelFor } from '../models/starters';
import { openModel } from '../models/open-model';

/** Undefined if there is no active model, or it does not know the tag. */
async function scored(context: Context, article: number, name: string) {
  const active = getSetting(context.library, 'activeModel');
  if (!active) return undefined;
  const text = requireText(context.library, article);
  const id = modelFor(active, text);
  if (!hasModel(context.library, id)) return undefined;
  const model = await openModel(context, id);
  const mapping = model.mapping();
  const tag = mapping.names.indexOf(name);
  if (tag < 0) return undefined;
  const logits = (await model.score([text]))[0]!;
  return {
    file: model.file,
    text,
    mapping,
    place: tag,
    logits,
    label: mapping.strongest(tag, logits),
    margin: mapping.margins(logits)[tag]!,
  };
}

/** The words that the model leans on, and those that the tag's rules ask for. */
export async function evidence(context: Context, article: number, tag: string): Promise<string[]> {
  const fromRules = listRules(context.library)
    .filter((rule) => rule.tag === tag)
    .flatMap(({ query }) => wantedTerms(parseQuery(query)))
    .flatMap((term) => (term.type === 'text' || term.type === 'company' ? foldText(term.value) : []));
  const found = await scored(context, article, tag);
  const fromModel =
    found && (found.margin >= 0 || fromRules.length === 0)
      ? await context.engine.models.evidence(found.file, found.text, found.label)
      : [];
  return [...new Set([...fromModel, ...fromRules])];
}

export async function influences(context: Context, article: number, tag: string): Promise<Influence[] | null> {
  const found = await scored(context, article, tag);
  const changes = found && (await context.engine.models.withoutEdges(found.file, found.text, found.label));
  if (!changes) return null;
  const { mapping, logits, label, margin, place } = found;
  return changes
    .flatMap(({ neighbour, logit }) => {
      const name = mapping.tags.find(({ labels }) => labels.includes(neighbour))?.name;
      return name && name !== tag
        ? {
            name,
            change: mapping.confidence(place, margin) - mapping.confidence(place, margin + logit - logits[label]!),
          }
        : [];
    })
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
}
