/** On one line, with nothing in it that Markdown would act on. */
export const plain = (text: string) =>
  text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll(/[\\`*_[\]|~#$]|&(?=#?\w+;)/g, '\\$&')
    .replaceAll('<', '&lt;')
    .replace(/^[-+=>]/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2');

/** Keeps its line breaks. */
export const plainLines = (text: string, prefix = '') => text.split('\n').map(plain).join(`  \n${prefix}`);

export const linked = (text: string, url: string | null) =>
  url
    ? `[${plain(text)}](${url.replaceAll(/[()\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})`
    : plain(text);

export const blocks = (parts: (string | false | null)[]) => `${parts.filter(Boolean).join('\n\n')}\n`;
