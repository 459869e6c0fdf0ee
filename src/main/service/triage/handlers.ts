import type { CompanyNames } from '../../../shared/companies';
import type { triageCalls } from '../../../shared/contract/triage';
import { allOf } from '../../../shared/query/compose';
import type { HandlersOf } from '../../../shared/serve';
import type { Target } from '../../../shared/triage';
import { applyAction, withCopies } from '../../library/triage/actions';
import { getArticles, getDetails } from '../../library/triage/articles';
import { deleteCompany, findMentions, listCompanies, mayMention, saveCompany } from '../../library/insights/companies';
import { applyRules, deleteRule, listRules, rulesReadState, saveRule } from '../../library/triage/rules';
import { deleteView, listViews, saveView } from '../../library/search/saved-views';
import { search } from '../../library/search';
import { deleteTag, mergeTags, saveTag, tagUse } from '../../library/triage/tag-editing';
import { listTags } from '../../library/triage/tags';
import type { Context } from '../runtime/context';
import { evidence } from '../quality/explaining';
import { encoderInUse } from '../models/encoders';
import { announcing } from '../runtime/announcing';

export function triageHandlers(context: Context): HandlersOf<typeof triageCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);
  const reapplyRules = () => applyRules(library);
  async function followState(keys: number[]) {
    if (rulesReadState(library)) await applyRules(library, withCopies(library, keys));
  }

  function keysOf(target: Target): number[] {
    if ('keys' in target) return target.keys;
    return [
      ...new Set([
        ...search(library, target.query, { oneAStory: true, arrivedBy: target.arrivedBy }),
        ...(target.also ?? []),
      ]),
    ];
  }

  /** `names` are all that the companies were or will be called. */
  const changeCompanies = (names: CompanyNames[], change: () => void) =>
    history.record({ kind: 'company' }, change, async () => {
      await findMentions(library, mayMention(library, names));
      await reapplyRules();
    });
  const listedAs = (id?: number) => listCompanies(library).filter((company) => company.id === id);

  return {
    search: ({ query, limit }) => search(library, query, { limit }),
    stories({ query, limit, watchedFirst }) {
      if (!watchedFirst) return search(library, query, { limit, oneAStory: true });
      const seen = new Set<string>();
      const first = search(library, allOf(query, 'is:watched'), { limit, oneAStory: seen });
      return first.concat(search(library, query, { limit: limit && limit - first.length, oneAStory: seen }));
    },
    countStories: (input) => queries.ask.countStories(input.queries),
    tallies: ({ query }) => queries.ask.tallies(query),
    articles({ keys }) {
      library.attend();
      return getArticles(library, keys);
    },
    details: ({ article }) => getDetails(library, article),

    act: changing(async ({ target, action }) => {
      const keys = keysOf(target);
      await history.record(
        { kind: action.type, stories: keys.length, article: keys.length === 1 ? keys[0] : undefined },
        () => applyAction(library, keys, action),
        () => followState(keys),
      );
      return { stories: keys.length };
    }),
    opened: changing(({ article }) => {
      library.write(() => applyAction(library, [article], { type: 'mark', mark: 'read', on: true }));
      return followState([article]);
    }),
    undo: changing(history.undo),
    redo: changing(history.redo),

    tags: ({ commonFirst }) => listTags(library, commonFirst),
    tagUse: ({ tag }) => tagUse(library, tag),
    saveTag: changing(({ tag, ...changes }) => history.record({ kind: 'tag' }, () => saveTag(library, tag, changes))),
    mergeTags: changing(({ tag, into }) =>
      history.record({ kind: 'tag' }, () => mergeTags(library, tag, into), reapplyRules),
    ),
    deleteTag: changing(({ tag }) => history.record({ kind: 'tag' }, () => deleteTag(library, tag), reapplyRules)),

    rules: () => listRules(library),
    saveRule: changing((rule) => history.record({ kind: 'rule' }, () => saveRule(library, rule), reapplyRules)),
    deleteRule: changing(({ id }) => history.record({ kind: 'rule' }, () => deleteRule(library, id), reapplyRules)),

    companies: () => listCompanies(library),
    saveCompany: changing((company) =>
      changeCompanies([company, ...listedAs(company.id)], () => saveCompany(library, company)),
    ),
    deleteCompany: changing(({ id }) => changeCompanies(listedAs(id), () => deleteCompany(library, id))),
    importCompanies: changing(async ({ file }) => {
      const companies = await context.readers.use(undefined, (reader) => reader.watchlist(file));
      await changeCompanies(companies, () => companies.forEach((company) => saveCompany(library, company)));
      return { companies: companies.length };
    }),

    savedViews: () => listViews(library),
    saveView: changing((view) => history.record({ kind: 'view' }, () => saveView(library, view))),
    deleteView: changing(({ id }) => history.record({ kind: 'view' }, () => deleteView(library, id))),

    async queue(request) {
      const encoder = request.tag && encoderInUse(context);
      return queries.ask.reviewQueue(request, encoder ? await queries.ask.similarArticles(request.tag!, encoder) : []);
    },
    suspects: ({ tag }) => queries.ask.suspects(tag),
    evidence: ({ article, tag }) => evidence(context, article, tag),
  };
}
