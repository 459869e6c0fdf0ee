import { z } from 'zod';

/** Declares a call: `takes(its arguments).gives<its result>()`. */
export const takes = <Shape extends z.ZodRawShape>(shape: Shape) => ({
  gives: <Result>() => ({ input: z.strictObject(shape) }) as { input: z.ZodObject<Shape>; result?: [Result] },
});

export type Declarations = Record<string, { input: z.ZodType; result?: [unknown] }>;

export type ApiOf<Calls extends Declarations> = {
  [Name in keyof Calls]: (input: z.input<Calls[Name]['input']>) => Promise<NonNullable<Calls[Name]['result']>[0]>;
};

export const path = z.string().min(1);
