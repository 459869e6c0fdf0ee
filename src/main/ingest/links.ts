/** An absolute address, or undefined if the text is none. */
export function resolveLink(link: string | undefined, base?: string): URL | undefined {
  const text = link?.trim();
  return text && URL.canParse(text, base) ? new URL(text, base) : undefined;
}

/** Only http and https, and never with a password in it. */
export function webLink(link: string | undefined, base?: string): string | undefined {
  const url = resolveLink(link, base);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  url.username = url.password = '';
  return url.href;
}
