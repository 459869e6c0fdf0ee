import { formatMessage, type Message, type MessageCode } from './messages';

/** An error that was foreseen, and has a message for the user. */
export class Problem extends Error {
  readonly detail: Message;

  constructor(code: MessageCode, values?: Message['values']) {
    super(formatMessage({ code, values }));
    this.detail = { code, values };
  }
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const messageOf = (error: unknown): Message =>
  error instanceof Problem ? error.detail : { code: 'unexpected', values: { cause: causeOf(error) } };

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
