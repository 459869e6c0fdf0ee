import type { Text } from '../../../shared/examples';
import { withoutDateline } from '../../../shared/headline';

const WORD = '(?:(?:refile-)?corrected|correction|更正|修正|订正|訂正|勘误|勘誤|更正版|更正稿)';
/** Set apart at the start, or bracketed at the end. In a sentence, 修正 is a statistic's revision and "correction" a fall. */
const MARK = new RegExp(
  String.raw`^\s*(?:[(（【[]${WORD}[)）】\]]\s*[-–—:：]*|${WORD}\s*[-–—:：丨|｜]+|(?:更正|勘误)\s)\s*|\s*[(（【[]${WORD}[)）】\]]\s*$`,
  'i',
);
/** A company or an agency puts its own word right. */
const DEED = /\bcorrects\b|更正(?:公告|后|为)|[:：](?:更正|修正)/i;

export const withoutCorrectionMark = (headline: string) => headline.replace(MARK, '');

/** Whether a flash says that it takes the place of an earlier one. */
export function isCorrection({ title, body }: Text): boolean {
  const opening = body.slice(0, 80);
  return title ? MARK.test(title) || DEED.test(title) : MARK.test(opening) || MARK.test(withoutDateline(opening));
}

/** Of an event's flashes, oldest first, the one that stands for this one: the latest correction after it, or else itself. */
export const asCorrected = <T extends Text>(flash: T, flashes: T[]): T =>
  flashes.slice(flashes.indexOf(flash) + 1).findLast(isCorrection) ?? flash;
