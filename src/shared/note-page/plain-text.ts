import type { NotePage, PageEntry } from './compose';

const lines = (parts: string[], between = '\n') => parts.filter(Boolean).join(between);

/** For a chat, which shows no marks of any kind as formatting. */
export function plainText({ language, title, date, firm, author, summary, sections, smallPrint, labels }: NotePage) {
  const isChinese = language === 'zh';
  const heading = (name: string) => name && (isChinese ? `【${name}】` : `[${name}]`);
  function entryOf({ number, headline, facts, byline, quotes, view }: PageEntry): string {
    const source = byline && (isChinese ? `（${byline}）` : ` (${byline})`);
    return lines([lines([`${number}. ${headline}`, facts]) + source, ...quotes, view && labels.view + view]);
  }
  return lines(
    [
      lines([`${title} | ${date}`, lines([firm, author], ' · ')]),
      summary && lines([heading(labels.summary), summary]),
      ...sections.map(({ name, entries }) => lines([heading(name), lines(entries.map(entryOf), '\n\n')])),
      lines(smallPrint),
    ],
    '\n\n',
  );
}
