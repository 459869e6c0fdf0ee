// A computer may have no font for emoji, so a PDF or a Word file that has any carries one.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export const EMOJI_FONT = 'Noto Emoji';

/** A run of them, but not ©, ® or ™, which every font has. */
export const EMOJI =
  /((?:(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]\uFE0F?\u200D?)+)/u;

export const readEmojiFont = () =>
  readFileSync(
    createRequire(import.meta.url).resolve('@expo-google-fonts/noto-emoji/400Regular/NotoEmoji_400Regular.ttf'),
  );

/** For a page whose styles name the font after their own. */
export function withEmojiFont(html: string): string {
  if (!EMOJI.test(html)) return html;
  // The font also has digits and a space, which the range keeps out of ordinary text.
  const face = `@font-face { font-family: '${EMOJI_FONT}'; unicode-range: U+200D, U+203C-2BFF, U+FE0F, U+1F000-1FAFF, U+E0020-E007F;
    src: url(data:font/ttf;base64,${readEmojiFont().toString('base64')}); }`;
  return html.replace('<style>', `<style>${face}`);
}
