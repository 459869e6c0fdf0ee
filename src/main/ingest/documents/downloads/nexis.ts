// Nexis and Nexis Uni. After a cover list, each article has its headline, publication, date, fields, "Body" and text.
import { dateLine } from '../date-lines';
import { fromPlainText, type ReadDocument } from '../document';
import { COPYRIGHT, filled, inOneLine, paragraphsOf, splitAt, textOf, withoutBy, type Line } from './lines';

const END = /^(?:End of Document|Ende des Dokuments|Fin du document|Einde van (?:het )?document|Fin del documento)$/i;
const BODY = /^(?:Body|Text|Texte|Corps|Textkörper|Cuerpo)$/;
const FIELD = /^(Section|Length|Byline|Author|Dateline|Highlight|Rubrik|Länge|Autor|Rubrique|Longueur|Auteur) ?: ?/i;
const BELOW = /^(?:(?:Classification|Graphic)$|(?:Load-Date|Ladedatum|Date de chargement) ?:|Language: [A-Z; ]+$)/;
const COVER = /^(?:Job Number|Client\/Matter|Search Terms|Search Type|Documents? \(\d+\))/;
/** Stands above the name of the blog itself. */
const DISTRIBUTOR = 'Newstex Blogs';

/** The cover lists the first article as "1.", and the article begins where that headline comes again. */
function withoutCover(above: Line[]): Line[] {
  if (!above.some(({ text }) => COVER.test(text))) return above;
  const listed = above.find(({ text }) => text.startsWith('1. '))?.text.slice(3) ?? '\0';
  const start = above.findLastIndex(({ text }) => text && (text.startsWith(listed) || listed.startsWith(text)));
  return start < 0 ? filled(above).slice(-2) : above.slice(start);
}

/** Undefined if the lines lack the head of an article. */
function articleOf(lines: Line[]): ReadDocument | undefined {
  const bodyAt = lines.findIndex(({ text }) => BODY.test(text));
  const dateAt = lines.findIndex(
    ({ text }, i) => (bodyAt < 0 || i < bodyAt) && dateLine(text) && isBelowDate(lines.slice(i + 1, i + 9)),
  );
  if (dateAt < 0) return undefined;
  // A headline may itself begin with a date, so the last of several counts.
  const headEnd = lines.findIndex(({ text }, i) => i > dateAt && opensFields(text));
  const at = lines.slice(0, headEnd).findLastIndex(({ text }) => dateLine(text));

  const above = withoutCover(lines.slice(0, at)).filter(({ text }) => text !== DISTRIBUTOR);
  const sourceAt = filled(above).length > 1 ? above.findLastIndex(({ text }) => text) : above.length;
  const [headline = [], ...others] = paragraphsOf(above.slice(0, sourceAt));
  const title = inOneLine([...headline, ...others.flat().filter(({ isBold }) => isBold)]);

  let start = bodyAt + 1 || headEnd;
  while (bodyAt < 0 && start < lines.length && (!lines[start]!.text || opensFields(lines[start]!.text))) start++;
  const field = (name: RegExp) =>
    lines
      .slice(at, start)
      .find(({ text }) => name.test(FIELD.exec(text)?.[1] ?? ''))
      ?.text.replace(FIELD, '');
  const [text = []] = splitAt(lines.slice(start), BELOW);
  // Each page of a PDF repeats the headline.
  const body = textOf(text.filter((line) => line.text !== title)) || textOf(text);
  const highlight = field(/highlight/i);
  return {
    title,
    body: highlight && !body.includes(highlight) ? `${highlight}\n\n${body}` : body,
    source: above[sourceAt]?.text,
    dates: dateLine(lines[at]!.text),
    author: withoutBy(field(/byline|aut/i)),
  };
}

const opensFields = (text: string) => COPYRIGHT.test(text) || FIELD.test(text) || BODY.test(text);
const isBelowDate = (lines: Line[]) => lines.some(({ text }) => opensFields(text));

export function fromNexis(lines: Line[]): ReadDocument[] | undefined {
  const parts = splitAt(lines, END);
  if (parts.length === 1) return undefined;
  const articles = parts.map(articleOf);
  if (!articles.some(Boolean)) return undefined;
  // What follows the last mark is an article only if the file was cut short. Any other part is kept as it stands.
  return parts.flatMap((part, i) => articles[i] ?? (i < parts.length - 1 ? fromPlainText(textOf(part)) : []));
}
