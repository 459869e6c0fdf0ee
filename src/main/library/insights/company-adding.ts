// Decides whether a company is new, is listed already, or has another's alias or ticker for its name.
import type { ClashAnswer, CompanyNames, ImportedCompany } from '../../../shared/companies';
import { Problem } from '../../../shared/problem';
import { namesFor } from '../../ml/companies/names';
import { readTicker } from '../../ml/companies/tickers';
import { keyOf } from '../../ml/companies/watchlist';
import type { Library } from '../db/library';
import { listCompanies, writeCompany } from './companies';

type Listed = CompanyNames & { id: number };

const symbolOf = (ticker: string) => readTicker(ticker).symbol;
const allNames = ({ name, aliases }: CompanyNames) => [name, ...aliases].flatMap(namesFor).map(keyOf);

/** The watchlist while companies are added to it. */
class Listing {
  private readonly byName = new Map<string, Listed>();
  private readonly byAlias = new Map<string, Listed>();
  private readonly bySymbol = new Map<string, Listed>();

  constructor(private readonly library: Library) {
    for (const company of listCompanies(library)) this.remember(company);
  }

  private remember(company: Listed): Listed {
    this.byName.set(keyOf(company.name), company);
    for (const alias of company.aliases) this.byAlias.set(keyOf(alias), company);
    for (const ticker of company.tickers) this.bySymbol.set(symbolOf(ticker), company);
    return company;
  }

  named = (name: string) => this.byName.get(keyOf(name));

  /** A ticker and a name in common, as Tesla and Tesla Inc have, leave no doubt. */
  private same(given: CompanyNames): Listed | undefined {
    const sharing = given.tickers.flatMap((ticker) => this.bySymbol.get(symbolOf(ticker)) ?? []);
    return (
      this.named(given.name) ??
      sharing.find(
        (company) =>
          allNames(company).some((name) => allNames(given).includes(name)) ||
          (given.tickers.every((ticker) => this.bySymbol.get(symbolOf(ticker)) === company) &&
            given.tickers.includes(given.name) &&
            given.aliases.length === 0),
      )
    );
  }

  add(given: CompanyNames, onClash?: ClashAnswer): ImportedCompany {
    const same = this.same(given);
    const clash = same ? undefined : (this.byAlias.get(keyOf(given.name)) ?? this.bySymbol.get(symbolOf(given.name)));
    if (clash && !onClash) return { ...given, listedAs: null, clash: clash.name };
    const known = same ?? (onClash === 'merge' ? clash : undefined);
    const isKnownName =
      !known || allNames(known).includes(keyOf(given.name)) || this.bySymbol.get(symbolOf(given.name)) === known;
    const company = known
      ? {
          ...known,
          aliases: [...known.aliases, ...(isKnownName ? [] : [given.name]), ...given.aliases],
          tickers: [...known.tickers, ...given.tickers],
        }
      : given;
    const { name } = this.remember({ ...company, id: writeCompany(this.library, company) });
    return { ...given, listedAs: name, clash: null };
  }
}

/** A company that is listed already gains the aliases and tickers. One that clashes is held back, unless `onClash` answers. */
export function addCompanies(library: Library, companies: CompanyNames[], onClash?: ClashAnswer): ImportedCompany[] {
  const listing = new Listing(library);
  return companies.map((company) => listing.add(company, onClash));
}

export function saveCompany(library: Library, company: CompanyNames & { id?: number }, onClash?: ClashAnswer): void {
  const { id, name } = company;
  if (id === undefined) {
    const other = addCompanies(library, [company], onClash)[0]!.clash;
    if (other) throw new Problem('companyClash', { name, other });
  } else if ((new Listing(library).named(name)?.id ?? id) === id) writeCompany(library, company);
  else throw new Problem('companyExists', { name });
}
