// Joining two companies' news is the worst error, so no likeness makes up for what is found here.
import { withoutCodes, type Facts } from './facts';

/** What may stand between a company's name and what it did. */
const AFTER_NAME = /^(?:[\s:,.]|(?:inc|corp|co|ltd|plc)\b)+/;

/** A code of letters is looked for only as a code, since "bt" is in "debt". */
const hasCode = ({ text, codes }: Facts, code: string) =>
  codes.includes(code) || (/\d/.test(code) && text.includes(code));

/** As 工行 is of 工商银行, and "gm" of "general motors". */
function isShortFor(short: string, long: string): boolean {
  let at = 0;
  return Array.from(short).every((character) => (at = long.indexOf(character, at) + 1) > 0);
}

function deedOf({ headline, company }: Facts): string {
  const plain = withoutCodes(headline);
  return plain.slice(plain.indexOf(company) + company.length).replace(AFTER_NAME, '');
}

/** Rivals that do the same are often named in each other's texts, so here only the headlines count. */
function areRivals(a: Facts, b: Facts): boolean {
  if (!a.company || !b.company || a.headline.includes(b.company) || b.headline.includes(a.company)) return false;
  if (a.headlineCodes.length > 0 && b.headlineCodes.length > 0)
    return !a.headlineCodes.some((code) => b.headlineCodes.includes(code));
  return deedOf(a) === deedOf(b) && !isShortFor(a.company, b.company) && !isShortFor(b.company, a.company);
}

export function nameOtherCompanies(a: Facts, b: Facts): boolean {
  const [[own], [other]] = [a.codes, b.codes];
  if (own && other && !hasCode(a, other) && !hasCode(b, own)) return true;
  const names = (one: Facts, another: Facts) => one.company !== '' && another.text.includes(one.company);
  const isCompanyNews = (one: Facts, another: Facts) => one.company !== '' && (one.isFiling || another.company !== '');
  return ((isCompanyNews(a, b) || isCompanyNews(b, a)) && !names(a, b) && !names(b, a)) || areRivals(a, b);
}
