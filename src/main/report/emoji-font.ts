/** Gives a page that has emoji the font that its styles name for them, since the computer may have none that prints. */
export async function withEmojiFont(html: string): Promise<string> {
  if (!/[\p{Extended_Pictographic}\p{Regional_Indicator}\u20E3]/u.test(html)) return html;
  const { default: font } = await import('@fontsource/noto-emoji/files/noto-emoji-emoji-400-normal.woff2?inline');
  // The font also has digits and a space, for keycaps, which the range keeps out of ordinary text.
  const face = `@font-face { font-family: 'Noto Emoji'; src: url(${font}); unicode-range: U+200D, U+203C-2BFF, U+FE0F, U+1F000-1FAFF, U+E0020-E007F; }`;
  return html.replace('<style>', `<style>${face}`);
}
