import { parseDate } from '../dates';

/** "From ", a sender and a time, above a header. Some programs leave other lines that begin so unescaped. */
const SEPARATOR = /(?:^|\n)From (?:[^\r\n]{0,300}\d:\d\d[^\r\n]{0,40}|-? ?)\r*\n(?=[!-9;-~]{1,80}:)/g;
/** A separator that two chunks share begins within this many characters of the first one's end. */
const OVERLAP = 500;

/** Old Macs ended lines with a carriage return alone. */
export const withLineFeeds = (text: string) => text.replaceAll(/\r(?=\r{0,20}[^\r\n])/g, '\n');

const unescaped = (message: string) => Buffer.from(message.replaceAll(/^>(?=>*From )/gm, ''), 'latin1');

interface Message {
  bytes: Buffer;
  /** The line above it, with its sender and time. */
  separator: string;
}

/** When a message was delivered. The standard has it in UTC, but Thunderbird, which names no sender, in local time. */
export function deliveredAt(separator: string, zone: string): number | null {
  const [, sender, time = ''] = /^From (\S*) +(.*)/.exec(separator) ?? [];
  return parseDate(time, sender === '-' ? zone : 'utc', 'dmy')?.toMillis() ?? null;
}

/** The messages of an mbox file, one at a time, since a mailbox may be gigabytes long. */
export async function* messagesIn(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Message> {
  let [earlier, recent, separator] = ['', '', ''];
  let atStart = true;
  for await (const chunk of chunks) {
    recent = withLineFeeds(recent + chunk.toString('latin1'));
    if (atStart) recent = recent.replace(/^\xEF\xBB\xBF/, '');
    let start = 0;
    for (const found of recent.matchAll(SEPARATOR)) {
      if (!atStart && !found[0].startsWith('\n')) continue;
      const message = earlier + recent.slice(start, found.index);
      if (message.trim()) yield { bytes: unescaped(message), separator };
      separator = found[0].trim();
      [earlier, start] = ['', found.index + found[0].length];
    }
    const kept = Math.max(start, recent.length - OVERLAP);
    atStart &&= kept === 0;
    earlier += recent.slice(start, kept);
    recent = recent.slice(kept);
  }
  if ((earlier + recent).trim()) yield { bytes: unescaped(earlier + recent), separator };
}
