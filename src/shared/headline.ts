import type { Text } from './examples';
import { oneLine, sentencesIn } from './sentences';

const MOST_HEADLINE_CHARACTERS = 200;

const OUTLET = String.raw`(?!据)[\p{Script=Han}a-z\d ·()（）《》]{0,24}?`;
const BYLINE = String.raw`\s*[(（][^)）]{0,30}[)）]`;
const PLACE_AND_DAY = String.raw`[A-Z]{3}[A-Z ./]{0,24}(?:, [A-Za-z.]+ ?\d{0,4}|, \d+(?: \w+)?){0,3}`;

/** What each outlet puts in front of the same story. */
const DATELINES = [
  /^(?:【[^】]{0,12}】|\[[^\]]{0,20}\])\s*(?=.{8})/,
  new RegExp(
    String.raw`^${OUTLET}(?:(?:\d\s?日\s?(?:电|讯|消息|报道)|[社网报经](?:电|消息|报道)|(?:[社网报经快财]|公司)讯|(?:财经|氪|社|APP)获悉)(?:${BYLINE}[,:，：]?|[,:，：\s])|\d日\s?[丨|｜])\s*`,
    'iu',
  ),
  /^[\w .,/-]{0,50}(?:\([\w .]{2,24}\)|\/[\w -]{2,24}\/)\s*[-–—]+\s*/,
  new RegExp(String.raw`^${PLACE_AND_DAY}\s+(?:[–—]|--|-(?= [A-Z][a-z]))\s*`),
  /^(?:breaking|exclusive|update ?\d*|flash|alert|brief|refile)\s*[-–—:]\s*/i,
];
/** A headline that a flash carries in brackets at its start. */
export const BRACKETED_HEADLINE = /^【([^】]{13,})】/;

export const withoutDateline = (text: string) =>
  DATELINES.reduce((rest, dateline) => rest.replace(dateline, ''), text.trim());

const firstSentence = (text: string) =>
  sentencesIn(text.slice(0, MOST_HEADLINE_CHARACTERS + 1))[0]?.replace(/。$|(?<![A-Z.])\.$/, '');

/** The title, or for a flash that has none, its first sentence without the dateline. */
export function headlineOf({ title, body }: Text): string {
  if (title) return title;
  const opening = body.slice(0, 2 * MOST_HEADLINE_CHARACTERS).trim();
  const sentence = BRACKETED_HEADLINE.exec(opening)?.[1] ?? (firstSentence(withoutDateline(opening)) || opening);
  const line = oneLine(sentence);
  return line.length > MOST_HEADLINE_CHARACTERS
    ? `${Array.from(line)
        .slice(0, MOST_HEADLINE_CHARACTERS - 1)
        .join('')}…`
    : line;
}
