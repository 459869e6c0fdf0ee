import type { companyCalls } from '../../../shared/contract/companies';
import type { HandlersOf } from '../../../shared/serve';
import { deleteCompany, listCompanies, saveCompany } from '../../library/insights/companies';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';

export function companyHandlers(context: Context): HandlersOf<typeof companyCalls> {
  const { library, history } = context;
  const changing = announcing(context);
  const changeCompanies = (change: () => void) => history.record({ kind: 'company' }, change);

  return {
    companies: () => listCompanies(library),
    saveCompany: changing((company) => changeCompanies(() => saveCompany(library, company))),
    deleteCompany: changing(({ id }) => changeCompanies(() => deleteCompany(library, id))),
    importCompanies: changing(async ({ file }) => {
      const companies = await context.readers.use(undefined, (reader) => reader.watchlist(file));
      changeCompanies(() => companies.forEach((company) => saveCompany(library, company)));
      return { companies: companies.length };
    }),
  };
}
