import type { triageCalls } from '../../../shared/contract/triage';
import type { HandlersOf } from '../../../shared/serve';
import type { Target } from '../../../shared/triage';
import { applyAction } from '../../library/triage/actions';
import { getArticles, getDetails } from '../../library/triage/articles';
import { deleteCompany, listCompanies, saveCompany } from '../../library/insights/companies';
import { deleteRule, listRules, saveRule } from '../../library/triage/rules';
import { deleteTag, mergeTags, saveTag, tagUse } from '../../library/triage/tag-editing';
import { listTags } from '../../library/triage/tags';
import type { Context } from '../runtime/context';
import { evidence } from '../quality/explaining';
import { encoderInUse } from '../models/encoders';
import { announcing } from '../runtime/announcing';

export function triageHandlers(context: Context): HandlersOf<typeof triageCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);

  async function keysOf(target: Target): Promise<number[]> {
    if ('keys' in target) return target.keys;
    const found = await queries.ask.search(target.query, { oneAStory: true, arrivedBy: target.arrivedBy });
    return [...new Set([...found, ...(target.also ?? [])])];
  }

  const changeCompanies = (change: () => void) => history.record({ kind: 'company' }, change);

  return {
    articles({ keys }) {
      library.attend();
      return getArticles(library, keys);
    },
    details: ({ article }) => getDetails(library, article),

    act: changing(async ({ target, action }) => {
      const keys = await keysOf(target);
      history.record(
        { kind: action.type, stories: keys.length, article: keys.length === 1 ? keys[0] : undefined },
        () => applyAction(library, keys, action),
      );
      return { stories: keys.length };
    }),
    opened: changing(({ article }) =>
      library.write(() => applyAction(library, [article], { type: 'mark', mark: 'read', on: true })),
    ),
    undo: changing(history.undo),
    redo: changing(history.redo),

    tags: ({ commonFirst }) => listTags(library, commonFirst),
    tagUse: ({ tag }) => tagUse(library, tag),
    saveTag: changing(({ tag, ...changes }) => history.record({ kind: 'tag' }, () => saveTag(library, tag, changes))),
    mergeTags: changing(({ tag, into }) => history.record({ kind: 'tag' }, () => mergeTags(library, tag, into))),
    deleteTag: changing(({ tag }) => history.record({ kind: 'tag' }, () => deleteTag(library, tag))),

    rules: () => listRules(library),
    saveRule: changing((rule) => history.record({ kind: 'rule' }, () => saveRule(library, rule))),
    deleteRule: changing(({ id }) => history.record({ kind: 'rule' }, () => deleteRule(library, id))),

    companies: () => listCompanies(library),
    saveCompany: changing((company) => changeCompanies(() => saveCompany(library, company))),
    deleteCompany: changing(({ id }) => changeCompanies(() => deleteCompany(library, id))),
    importCompanies: changing(async ({ file }) => {
      const companies = await context.readers.use(undefined, (reader) => reader.watchlist(file));
      changeCompanies(() => companies.forEach((company) => saveCompany(library, company)));
      return { companies: companies.length };
    }),

    async queue(request) {
      const encoder = request.tag && encoderInUse(context);
      return queries.ask.reviewQueue(request, encoder ? await queries.ask.similarArticles(request.tag!, encoder) : []);
    },
    suspects: ({ tag }) => queries.ask.suspects(tag),
    evidence: ({ article, tag }) => evidence(context, article, tag),
  };
}
