// The classic LexisNexis download. Each article has its number, publication, date, headline, fields, text and more fields.
import { webLink } from '../../links';
import { dateLine } from '../date-lines';
import type { ReadDocument } from '../document';
import { COPYRIGHT, inOneLine, paragraphsOf, splitAt, textOf, withoutBy, type Line } from './lines';

const START = /^(?:FOCUS - )?(?:\d+ of \d+ DOCUMENTS?|(?:Do[ck]ument|Documento) \d+ (?:of|von|de|van|di) \d+)$/i;
const FIELD = /^(\p{Lu}[\p{Lu} -]{1,30}):(?: |$)/u;
// A text may itself begin "LONDON:" or end with a speaker's name, so only known names open and close it.
const LENGTH = /^(LENGTH|LÄNGE|LONGUEUR|LENGTE|LONGITUD)$/;
const BYLINE = /^(BYLINE|AUTOR|AUTEUR)$/;
const ABOVE = /^(HEADLINE|SECTION|RUBRIK|RUBRIQUE|DATELINE|ORIGINE-DEPECHE|SOURCE|SERIES|DISTRIBUTION|NAME|TYPE)$/;
const LEAD = /^(BODY|TEXT|HIGHLIGHT|ENCART)$/;
const BELOW =
  /^(LOAD-DATE|UPDATE|DATE-CHARGEMENT|LANGUAGE|SPRACHE|LANGUE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|GRAPHIC|GRAFIK|URL|SUBJECT|SUJET|COMPANY|SOCIETE|ORGANIZATION|ORGANISATION|TICKER|INDUSTRY|PERSON|GEOGRAPHIC|COUNTRY|STATE|CITY|LOCALISATION-GEO)$/;
const EDITION = /^[\p{L}\d ,;-]{0,30}\b(?:edition|ausgabe)\b[\p{L}\d ,;-]{0,20}$/iu;
/** The date is among this many paragraphs. */
const MASTHEAD = 5;

const nameOf = (paragraph: Line[]) => FIELD.exec(paragraph[0]!.text)?.[1] ?? '';
const isAbove = (paragraph: Line[]) => [LENGTH, BYLINE, ABOVE].some((names) => names.test(nameOf(paragraph)));
const isNotice = (paragraph: Line[]) => paragraph.length <= 3 && paragraph.some(({ text }) => COPYRIGHT.test(text));

/** Where the fields and the notice at the end begin. */
function endOfText(paragraphs: Line[][]): number {
  const closing = paragraphs.findLastIndex((paragraph) => !nameOf(paragraph) && !isNotice(paragraph)) + 1;
  const end = paragraphs.findIndex(
    (paragraph, i) =>
      nameOf(paragraph) === 'LOAD-DATE' || (i >= closing && (BELOW.test(nameOf(paragraph)) || isNotice(paragraph))),
  );
  return end < 0 ? paragraphs.length : end;
}

function articleOf(lines: Line[]): ReadDocument {
  // A PDF has no empty lines, so each field and the headline must be made to begin a paragraph.
  const isPacked = lines.some((line) => isAbove([line])) && !paragraphsOf(lines).some(isAbove);
  const all = isPacked ? paragraphsOf(lines).flatMap((inside) => inside.map((line) => [line])) : paragraphsOf(lines);
  const dated = all.slice(0, MASTHEAD).findIndex((paragraph) => paragraph.some(({ text }) => dateLine(text)));
  const masthead = all.slice(0, dated + 1).flat();
  const dateAt = masthead.findIndex(({ text }) => dateLine(text));
  const rest = all.slice(dated + 1);

  const firstField = rest.slice(0, MASTHEAD).findIndex(isAbove);
  const above = rest.slice(0, firstField < 0 ? 1 : firstField);
  const headlines = above.filter((own) => !own[0]!.isCentred && !EDITION.test(inOneLine(own)));
  const length = rest.findIndex((paragraph) => LENGTH.test(nameOf(paragraph)));
  let start = Math.max(above.length, length + 1);
  while (start < rest.length && isAbove(rest[start]!)) start++;

  const field = (name: RegExp, among = rest.slice(0, start)) =>
    inOneLine(among.find((paragraph) => name.test(nameOf(paragraph))) ?? []).replace(FIELD, '');
  const below = rest.slice(start);
  return {
    title: field(/^HEADLINE$/) || inOneLine((headlines.length > 0 ? headlines : above.slice(-1)).flat()),
    body: below
      .slice(0, endOfText(below))
      .map((paragraph) => textOf(paragraph).replace(LEAD.test(nameOf(paragraph)) ? /^.*?:\s*/ : '', ''))
      .filter(Boolean)
      .join(isPacked ? '\n' : '\n\n'),
    source: masthead.slice(0, dateAt).find(({ text }) => !COPYRIGHT.test(text))?.text,
    dates: masthead[dateAt] && dateLine(masthead[dateAt].text),
    author: withoutBy(field(BYLINE)),
    url: webLink(field(/^URL$/, below).replaceAll(' ', '')),
  };
}

export function fromLexisNexis(lines: Line[]): ReadDocument[] | undefined {
  // The cover comes first.
  const articles = splitAt(lines, START).slice(1).map(articleOf);
  return articles.some(({ dates }) => dates) ? articles : undefined;
}
