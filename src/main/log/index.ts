import { version } from '../../../package.json';
import type { Message } from '../../shared/messages';
import { messageOf } from '../../shared/problem';
import { appendLine } from './file';
import { describeError, describeFields, describeMessage, type Fields } from './safe-values';

/** Only words that are written in the source, so that no data can be passed as an event's name. */
type Literal<Text extends string> = string extends Text ? never : Text;

let processName = 'service';

function write(level: 'info' | 'error', event: string, fields: Fields, describeCause?: () => string): void {
  // A full or read-only disk costs the line, and nothing else.
  try {
    const cause = describeCause ? [describeCause()] : [];
    appendLine(level, [`${processName}[${process.pid}] ${event}:`, ...describeFields(fields), ...cause].join(' '));
  } catch {}
}

/** It never throws, and writes only what safe-values.ts allows. */
export const log = {
  info: <Event extends string>(event: Literal<Event>, fields: Fields = {}) => write('info', event, fields),

  /** For something that was thrown. A cancel is recorded as no error. */
  failure: <Event extends string>(event: Literal<Event>, error: unknown, fields: Fields = {}) =>
    write(['cancelled', 'interrupted'].includes(messageOf(error).code) ? 'info' : 'error', event, fields, () =>
      describeError(error),
    ),

  /** For something that the analyst is told. */
  message: <Event extends string>(event: Literal<Event>, message: Message, fields: Fields = {}) =>
    write('error', event, fields, () => describeMessage(message)),
};

export type Log = typeof log;

/** Names this process in its lines, and records its start, its end and any crash. */
export function logProcess(name: 'app' | 'service' | 'cli', fields?: Fields): void {
  processName = name;
  log.info('started', { version, node: process.version, system: `${process.platform}-${process.arch}`, ...fields });
  process.on('uncaughtExceptionMonitor', (error) => log.failure('crashed', error));
  process.on('exit', (exitCode) => log.info('ended', { exitCode }));
}
