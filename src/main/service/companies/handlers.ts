import type { ImportedCompany } from '../../../shared/companies';
import type { companyCalls } from '../../../shared/contract/companies';
import type { HandlersOf } from '../../../shared/serve';
import { deleteCompany, listCompanies } from '../../library/insights/companies';
import { addCompanies, saveCompany } from '../../library/insights/company-adding';
import {
  countDismissedStories,
  dismissMention,
  restoreMentions,
  setPhraseDismissed,
} from '../../library/insights/mentions';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';

export function companyHandlers(context: Context): HandlersOf<typeof companyCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);
  const record = (change: () => void) => history.record({ kind: 'company' }, change);

  return {
    companies: () => listCompanies(library),
    saveCompany: changing(({ onClash, ...company }) => record(() => saveCompany(library, company, onClash))),
    deleteCompany: changing(({ id }) => record(() => deleteCompany(library, id))),
    importCompanies: changing(async ({ file, onClash }) => {
      const companies = await context.readers.use(undefined, (reader) => reader.watchlist(file));
      let rows: ImportedCompany[] = [];
      record(() => void (rows = addCompanies(library, companies, onClash)));
      return { companies: companies.length, rows };
    }),

    discoverCompanies: ({ query }) => queries.ask.discoverCompanies(query),
    offeredNames: () => queries.ask.offeredNames(),
    companyViews: ({ company, limit }) => queries.ask.companyViews(company, limit),
    proposeCompany: ({ text, article }) => queries.ask.proposeCompany(text, article),

    mentions: ({ article }) => queries.ask.mentions(article),
    dismissMention: changing(({ company, article }) => record(() => dismissMention(library, company, article))),
    dismissPhrase: changing(({ company, phrase, on }) =>
      record(() => setPhraseDismissed(library, company, phrase, on)),
    ),
    dismissedStories: ({ company }) => countDismissedStories(library, company),
    restoreMentions: changing(({ company }) => record(() => restoreMentions(library, company))),
  };
}
