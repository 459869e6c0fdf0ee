import { execFileSync } from 'node:child_process';

export const SAME_WITHIN = 1e-3;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** Runs a contestant, which prints its result as JSON. */
export function run<Result>(program: string, args: string[], environment: NodeJS.ProcessEnv = {}): Result {
  // These pin OpenBLAS to old kernels on some machines, which would slow the peer.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const env = { ...inherited, ...environment };
  return JSON.parse(
    execFileSync(program, args, { env, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'inherit'] }),
  ) as Result;
}
