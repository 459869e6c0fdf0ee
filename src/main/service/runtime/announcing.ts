import type { Context } from './context';

/** Wraps handlers so that the pipeline follows their change and the window hears of it, even after a failure, which may have come part of the way. */
export const announcing =
  (context: Context) =>
  <Input, Result>(handler: (input: Input) => Result) =>
  async (input: Input): Promise<Awaited<Result>> => {
    try {
      return await context.pipeline.after(() => handler(input));
    } finally {
      context.changed();
    }
  };
