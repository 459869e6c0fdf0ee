#!/usr/bin/env node
// The entry of the `tagwire` command.
import type { MessageCode } from '../../shared/messages';
import { causeOf, messageOf } from '../../shared/problem';
import { buildProgram } from './program';
import { printable } from './text';

const INTERRUPTED = 130;
const HINTS: Partial<Record<MessageCode, string>> = {
  ambiguousDates: ' Say which, with --date-order dmy, mdy or ymd.',
  libraryDamaged: ' See: tagwire backups, and tagwire restore.',
  taggingPaused: ' It goes on with the next import or export, or when the app opens.',
  noTextColumn: ' Or say which it is, with --column HEADER=title.',
  proxyLoginRefused: ' Give them with: tagwire feeds network --proxy HOST:PORT --user NAME.',
  secContactNeeded: ' Give one with: tagwire feeds network --sec-contact ADDRESS.',
};

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await buildProgram(import.meta.dirname).parseAsync();
} catch (error) {
  const { code } = messageOf(error);
  console.error(printable(`tagwire: ${causeOf(error)}${HINTS[code] ?? ''}`));
  process.exitCode = code === 'cancelled' || code === 'taggingPaused' ? INTERRUPTED : 1;
}
