import iconv, { type Encoding } from 'iconv-lite';
import { chardet } from 'jschardet';
import { Problem } from '../../shared/problem';
import { streamBytes } from './bytes';

// Fewer candidates make better guesses on short files.
const LIKELY = ['utf-8', 'utf-16-le', 'utf-16-be', 'gb18030', 'big5hkscs', 'windows-1252'];

/** Names that leave the byte order to a mark, which the decoder would not look at. */
const BY_MARK_ALONE = ['utf-8-sig', 'utf-16', 'utf-32'];

/** Markup may declare any encoding, so it has more candidates. */
export function guessEncoding(bytes: Buffer, file: string, isMarkup = false): string {
  const { encoding } = chardet.detect(bytes, {
    ...(isMarkup ? { encodingEra: chardet.EncodingEra.MODERN_WEB, excludeEncodings: BY_MARK_ALONE } : { includeEncodings: LIKELY }),
    preferSuperset: true,
    maxBytes: bytes.length || 1,
    noMatchEncoding: 'utf-8',
  });
  if (!encoding) throw new Problem('fileNotText', { file });
  return encoding;
}

export function checkedEncoding(encoding: string): string {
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
