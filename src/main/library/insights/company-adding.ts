// Decides whether a company is new, is listed already, or may be another under a different name.
import type { ClashAnswer, CompanyNames, ImportedCompany } from '../../../shared/companies';
import { Problem } from '../../../shared/problem';
import { legalNames, namesFor } from '../../ml/companies/names';
import { readTicker } from '../../ml/companies/tickers';
import { keyOf } from '../../ml/companies/watchlist';
import type { Library } from '../db/library';
import { listCompanies, writeCompany } from './companies';

type Listed = CompanyNames & { id: number };

const symbolOf = (ticker: string) => readTicker(ticker).symbol;
const allNames = ({ name, aliases }: CompanyNames) => [name, ...aliases].flatMap(namesFor).map(keyOf);
const allLegalNames = ({ name, aliases }: CompanyNames) => [name, ...aliases].flatMap(legalNames).map(keyOf);

function isSameShare(one: string, other: string): boolean {
  const [a, b] = [readTicker(one), readTicker(other)];
  return a.symbol === b.symbol && (a.market ?? b.market) === (b.market ?? a.market);
}

/** The watchlist while companies are added to it. */
class Listing {
  private readonly byName = new Map<string, Listed>();
  private readonly byLegalName = new Map<string, number>();
  private readonly byAnyName = new Map<string, number>();
  private readonly byId = new Map<number, Listed>();
  private readonly bySymbol = new Map<string, Listed>();

  constructor(private readonly library: Library) {
    for (const company of listCompanies(library)) this.remember(company);
  }

  private remember(company: Listed): Listed {
    this.byName.set(keyOf(company.name), company);
    this.byId.set(company.id, company);
    for (const name of allLegalNames(company)) this.byLegalName.set(name, company.id);
    for (const name of allNames(company)) this.byAnyName.set(name, company.id);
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

  /** Samsung may be Samsung Electronics, but Samsung Heavy Industries is not, though both are called Samsung. */
  private similar(given: CompanyNames): Listed | undefined {
    const [id] = [
      ...allLegalNames(given).flatMap((name) => this.byAnyName.get(name) ?? []),
      ...allNames(given).flatMap((name) => this.byLegalName.get(name) ?? []),
    ];
    const sharing = given.tickers.flatMap((ticker) => {
      const company = this.bySymbol.get(symbolOf(ticker));
      return company?.tickers.some((own) => isSameShare(own, ticker)) ? company : [];
    });
    return sharing[0] ?? (id === undefined ? this.bySymbol.get(symbolOf(given.name)) : this.byId.get(id));
  }

  add(given: CompanyNames, onClash?: ClashAnswer): ImportedCompany {
    const same = this.same(given);
    const clash = same ? undefined : this.similar(given);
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
