import { isAscii } from 'node:buffer';
import iconv, { type Encoding } from 'iconv-lite';
import { chardet } from 'jschardet';
import { Problem } from '../../shared/problem';
import { streamBytes } from './bytes';

// Fewer candidates make better guesses on short files.
const LIKELY = ['utf-8', 'utf-16-le', 'utf-16-be', 'utf-32-le', 'utf-32-be', 'gb18030', 'big5hkscs', 'windows-1252'];
/** Servers and templates say these of everything. */
const BLANKET = /^(utf-?(8|16|32).*|(us-)?ascii|iso-8859-1|latin-?1)$/i;

export function guessEncoding(bytes: Buffer, file: string, declared?: string): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: declared ? [declared, 'utf-8'] : LIKELY,
    noMatchEncoding: declared ?? 'utf-8',
    preferSuperset: true,
    maxBytes: bytes.length || 1,
  });
  if (!encoding) throw new Problem('fileNotText', { file });
  // Plain ASCII reads the same in both, and UTF-8 is what people expect to see.
  return /^windows-1252$/i.test(encoding) && isAscii(bytes) ? 'utf-8' : encoding;
}

/** XML or HTML, which may declare its encoding, as its server may. */
export function markupEncoding(bytes: Buffer, file: string, fromServer?: string): string {
  const own = /<(?:\?xml|meta)\s[^<>]*?(?:encoding|charset)\s*=\s*["']?([\w-]+)/i.exec(
    bytes.toString('latin1', 0, 4096),
  )?.[1];
  return guessEncoding(
    bytes,
    file,
    [fromServer, own].find((name) => name && !BLANKET.test(name) && iconv.encodingExists(name)),
  );
}

function checkedEncoding(encoding: string): string {
  if (!iconv.encodingExists(encoding)) throw new Problem('unknownEncoding', { encoding });
  return encoding;
}

export const decode = (bytes: Buffer, encoding: string) => iconv.decode(bytes, checkedEncoding(encoding));

/** A file's text in pieces, with every line ending in \n. */
export async function* streamText(file: string, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(checkedEncoding(encoding) as Encoding);
  let endedInReturn = false;
  for await (const chunk of streamBytes(file)) {
    const text = decoder.write(chunk);
    yield (endedInReturn ? text.replace(/^\r*\n/, '') : text).replaceAll(/\r+\n?/g, '\n');
    endedInReturn = text.endsWith('\r');
  }
  yield decoder.end() ?? '';
}
