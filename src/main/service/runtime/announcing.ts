import type { Context } from './context';

/** Wraps handlers so that they announce a change, even after a failure, which may have come part of the way. */
export const announcing =
  (context: Context) =>
  <Input, Result>(handler: (input: Input) => Result) =>
  async (input: Input): Promise<Awaited<Result>> => {
    try {
      return await handler(input);
    } finally {
      context.changed();
    }
  };
