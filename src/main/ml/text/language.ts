import type { Text } from '../../../shared/examples';

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A Chinese character says about as much as three letters. Whatever is not Chinese counts as English. */
export function languageOf({ title, body }: Text): Language {
  const text = `${title.slice(0, 500)} ${body.slice(0, 500)}`;
  let lead = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x3400 && unit <= 0x9fff) lead += 3;
    else if ((unit | 32) >= 97 && (unit | 32) <= 122) lead--;
  }
  return lead > 0 ? 'zh' : 'en';
}
