import { formatMessage, type Message, type MessageCode } from './messages';

/** An error that was foreseen, and has a message for the user. */
export class Problem extends Error {
  readonly detail: Message;

  constructor(code: MessageCode, values?: Message['values']) {
    super(formatMessage({ code, values }));
    this.detail = { code, values };
  }
}

/** SQLite's words for a lock that it gave up waiting for. A thread that it stops reports them as an unexpected cause. */
function isLibraryBusy(error: unknown): boolean {
  const isUnexpected = error instanceof Problem && error.detail.code === 'unexpected';
  const words = isUnexpected ? error.detail.values?.cause : error instanceof Error && error.message;
  return words === 'database is locked' || words === 'locking protocol';
}

export function causeOf(error: unknown): string {
  if (isLibraryBusy(error)) return formatMessage({ code: 'libraryBusy' });
  return error instanceof Error ? error.message : String(error);
}

export function messageOf(error: unknown): Message {
  if (isLibraryBusy(error)) return { code: 'libraryBusy' };
  return error instanceof Problem ? error.detail : { code: 'unexpected', values: { cause: causeOf(error) } };
}

/** A result or a failure as plain data, since errors lose their fields between processes. */
export type Outcome<T> = { value?: T } | { problem: Message };

export async function toOutcome<T>(action: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await action() };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('problem' in outcome) throw new Problem(outcome.problem.code, outcome.problem.values);
  return outcome.value as T;
}
