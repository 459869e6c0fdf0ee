import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';

/** Standard input, which Windows' programs write in the console's code page. */
export async function pipedText(encoding?: string): Promise<string> {
  const [bytes, { decode, guessEncoding }] = await Promise.all([buffer(process.stdin), import('../../ingest/decode')]);
  return decode(bytes, encoding ?? (isUtf8(bytes) ? 'utf-8' : guessEncoding(bytes, '-')));
}
