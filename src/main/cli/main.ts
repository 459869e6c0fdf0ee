#!/usr/bin/env node
// The entry of the `tagwire` command.
import { causeOf, messageOf } from '../../shared/problem';
import { buildProgram } from './program';

const INTERRUPTED = 130;

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await buildProgram(import.meta.dirname).parseAsync();
} catch (error) {
  const { code } = messageOf(error);
  console.error(
    `tagwire: ${causeOf(error)}${code === 'ambiguousDates' ? ' Say which, with --date-order dmy or mdy.' : ''}`,
  );
  process.exitCode = code === 'cancelled' ? INTERRUPTED : 1;
}
