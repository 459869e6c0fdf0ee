import type { Text } from './examples';

const MOST_HEADLINE_CHARACTERS = 200;

/** What each outlet puts in front of the same story. */
const DATELINES = [
  /^(?:【[^】]{0,12}】|\[[^\]]{0,20}\])\s*(?=.{8})/,
  /^[\p{Script=Han}a-z\d ·()（）《》]{0,24}?(?:\d+\s?日\s?(?:电|讯|消息|报道)|[社网报经](?:电|讯|消息|报道)|快讯)(?:\s*[(（][^)）]{0,20}[)）])?[,:，：\s]\s*/iu,
  /^[\w .,/]{0,40}\([\w .]{2,24}\)\s*[-–—]+\s*/,
  /^(?:breaking|exclusive|update ?\d*|flash|alert|brief|refile)\s*[-–—:]\s*/i,
];
/** A headline that a flash carries in brackets at its start. */
export const BRACKETED_HEADLINE = /^【([^】]{13,})】/;
export const SENTENCE_END = /[。!?！？\n]+|(?<![A-Z]|Inc|Co|Corp|Ltd)\.\s+(?=["“A-Z])/;

export const withoutDateline = (text: string) =>
  DATELINES.reduce((rest, dateline) => rest.replace(dateline, ''), text.trim());

/** A line break inside a sentence is only wrapping. */
export const unwrapped = (text: string) => text.replaceAll(/(?<![.。\n])\n(?!\n| {2})/g, ' ');

/** The title, or for a flash that has none, its first sentence without the dateline. */
export function headlineOf({ title, body }: Text): string {
  if (title) return title;
  const opening = body.slice(0, 2 * MOST_HEADLINE_CHARACTERS).trim();
  const sentence =
    BRACKETED_HEADLINE.exec(opening)?.[1] ?? (unwrapped(withoutDateline(opening)).split(SENTENCE_END, 1)[0] || opening);
  const line = sentence.replaceAll(/\s+/g, ' ').trim();
  return line.length > MOST_HEADLINE_CHARACTERS
    ? `${Array.from(line)
        .slice(0, MOST_HEADLINE_CHARACTERS - 1)
        .join('')}…`
    : line;
}
