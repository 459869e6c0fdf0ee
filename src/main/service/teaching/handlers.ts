import type { teachingCalls } from '../../../shared/contract/teaching';
import type { HandlersOf } from '../../../shared/serve';
import { deleteRule, listRules, saveRule } from '../../library/triage/rules';
import { deleteTag, mergeTags, saveTag, tagUse } from '../../library/triage/tag-editing';
import { listTags } from '../../library/triage/tags';
import { evidence } from '../quality/explaining';
import { encoderInUse } from '../models/encoders';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';

export function teachingHandlers(context: Context): HandlersOf<typeof teachingCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);

  return {
    tags: ({ commonFirst }) => listTags(library, commonFirst),
    tagUse: ({ tag }) => tagUse(library, tag),
    saveTag: changing(({ tag, ...changes }) => history.record({ kind: 'tag' }, () => saveTag(library, tag, changes))),
    mergeTags: changing(({ tag, into }) => history.record({ kind: 'tag' }, () => mergeTags(library, tag, into))),
    deleteTag: changing(({ tag }) => history.record({ kind: 'tag' }, () => deleteTag(library, tag))),

    rules: () => listRules(library),
    saveRule: changing((rule) => history.record({ kind: 'rule' }, () => saveRule(library, rule))),
    deleteRule: changing(({ id }) => history.record({ kind: 'rule' }, () => deleteRule(library, id))),

    async queue(request) {
      const encoder = request.tag && encoderInUse(context);
      return queries.ask.reviewQueue(request, encoder ? await queries.ask.similarArticles(request.tag!, encoder) : []);
    },
    suspects: ({ tag }) => queries.ask.suspects(tag),
    evidence: ({ article, tag }) => evidence(context, article, tag),
  };
}
