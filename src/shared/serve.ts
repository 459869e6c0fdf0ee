import type { z } from 'zod';
import type { ApiOf, Declarations } from './contract/declare';
import { Problem } from './problem';

export type HandlersOf<Calls extends Declarations> = {
  [Name in keyof Calls]: (
    input: z.output<Calls[Name]['input']>,
  ) => NonNullable<Calls[Name]['result']>[0] | Promise<NonNullable<Calls[Name]['result']>[0]>;
};

/** Puts each call's schema in front of its handler. */
export function serve<Calls extends Declarations>(calls: Calls, handlers: HandlersOf<Calls>): ApiOf<Calls> {
  const checked = Object.entries(calls).map(([name, { input: schema }]) => [
    name,
    async (input: unknown) => {
      const parsed = schema.safeParse(input);
      if (parsed.success) return handlers[name]!(parsed.data as never);
      const cause = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
      throw new Problem('badArguments', { cause });
    },
  ]);
  return Object.fromEntries(checked) as ApiOf<Calls>;
}
