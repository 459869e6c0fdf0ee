import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import PostalMime from 'postal-mime';
import { decode, guessEncoding } from '../decode';
import { readHtml } from '../html';
import type { ReadDocument } from './document';
import { withLineFeeds } from './mailbox';

/** Mail programs say these of whatever they have not looked at. */
const BLANKET = /^(?:(?:us-)?ascii|iso-8859-1|unknown-8bit|x-unknown|default)$/i;
const SAYS_UTF8 = /charset ?= ?(?:"utf-?8"|utf-?8)/i;
const WESTERN = /^[\0-\xFF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]*$/;
const BEYOND_ASCII = /[^\0-\x7F]/;

/** The parser reads bytes that name no charset as Windows-1252, which can be undone. */
const bytesOf = (text: string) =>
  Buffer.from(
    text.replaceAll(/[^\0-\xFF]/g, (character) => String.fromCharCode(iconv.encode(character, 'cp1252')[0]!)),
    'latin1',
  );

export async function fromMail(file: string, bytes: Buffer, encoding?: string): Promise<ReadDocument> {
  const source = withLineFeeds(bytes.toString('latin1')).replace(/^(?:\xEF\xBB\xBF)?\s*/, '');
  const mail = await PostalMime.parse(Buffer.from(source, 'latin1'));
  // A template may say UTF-8 of anything, too.
  if (/\uFFFD{2}/.test(mail.html ?? mail.text ?? '') && !isUtf8(bytes) && SAYS_UTF8.test(source))
    return fromMail(file, Buffer.from(source.split(SAYS_UTF8).join('charset=us-ascii'), 'latin1'), encoding);
  const declared = Array.from(source.matchAll(/charset ?= ?"?([\w-]+)/gi), ([, name]) => name!).find(
    (name) => !BLANKET.test(name) && iconv.encodingExists(name),
  );
  const isBare = (header: string) => BEYOND_ASCII.test(mail.headers.find(({ key }) => key === header)?.value ?? '');
  const parts = { subject: mail.subject, name: mail.from?.name, text: mail.text, html: mail.html };
  const mayBeBare = { subject: isBare('subject'), name: isBare('from'), text: !declared, html: !declared };
  const bare = (Object.keys(parts) as (keyof typeof parts)[]).filter((part) => {
    const text = parts[part] ?? '';
    // Bare UTF-8 was read rightly.
    const wasUtf8 = () => bytes.includes(/[^\0-\x7F]+/.exec(text)![0]);
    return mayBeBare[part] && BEYOND_ASCII.test(text) && WESTERN.test(text) && !wasUtf8();
  });
  if (bare.length > 0) {
    // A subject alone is too short to tell by, so all the bare parts are judged together.
    const all = bytesOf(bare.map((part) => parts[part]).join('\n'));
    const found = encoding ?? guessEncoding(all, file, /^utf/i.test(declared ?? '') ? undefined : declared);
    for (const part of bare) parts[part] = decode(bytesOf(parts[part]!), found);
  }

  const rich = parts.html ? readHtml(parts.html) : undefined;
  const written = mail.headers.find(({ key }) => key === 'date')?.value;
  return {
    title: parts.subject ?? '',
    body: rich?.text || (parts.text ?? ''),
    html: rich?.html,
    // As written comes first, because the parser reads a time with no zone in this computer's.
    dates: [written, mail.date].filter((date) => date !== undefined),
    author: parts.name || mail.from?.address,
    id: mail.messageId,
  };
}
