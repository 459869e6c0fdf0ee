import type { teachingCalls } from '../../../shared/contract/teaching';
import type { HandlersOf } from '../../../shared/serve';
import { setSetting } from '../../library/db/settings';
import { applyAction } from '../../library/triage/actions';
import { deleteRule, listRules, saveRule } from '../../library/triage/rules';
import { addTags, deleteTag, mergeTags, saveTag, tagUse } from '../../library/triage/tag-editing';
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
    addTags: changing(({ tags }) => {
      let added: string[] = [];
      history.record({ kind: 'tag' }, () => void (added = addTags(library, tags)));
      setSetting(library, 'topicsOffered', 'yes');
      return added;
    }),
    mergeTags: changing(({ tag, into }) => history.record({ kind: 'tag' }, () => mergeTags(library, tag, into))),
    deleteTag: changing((input) => history.record({ kind: 'tag' }, () => deleteTag(library, input.tag, input.queries))),

    rules: () => listRules(library),
    saveRule: changing((rule) => history.record({ kind: 'rule' }, () => saveRule(library, rule))),
    deleteRule: changing(({ id }) => history.record({ kind: 'rule' }, () => deleteRule(library, id))),

    lesson: (request) => queries.ask.lessonFor(request),
    teach: changing(({ tag, right, wrong }) =>
      history.record({ kind: 'decide', stories: right.length + wrong.length }, () => {
        applyAction(library, right, { type: 'decide', tag, verdict: 'confirm' });
        applyAction(library, wrong, { type: 'decide', tag, verdict: 'reject' });
      }),
    ),
    async queue(request) {
      const encoder = request.tag && encoderInUse(context);
      return queries.ask.reviewQueue(request, encoder ? await queries.ask.similarArticles(request.tag!, encoder) : []);
    },
    suspects: ({ tag }) => queries.ask.suspects(tag),
    evidence: ({ article, tag }) => evidence(context, article, tag),
  };
}
