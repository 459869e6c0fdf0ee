import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const isRoot = process.getuid?.() === 0;

/** A failure that the user can act on, printed without a stack trace. */
export class SetupError extends Error {}

/** @param {...string} parts */
export const inModules = (...parts) => join(root, 'node_modules', ...parts);

/** @param {string} message */
export const say = (message) => console.error(`setup: ${message}`);

/** @param {string} program */
export const isOnPath = (program) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));

/** The folder of the running Node's C headers, if it came with them. Windows also needs a library that does not. */
export function nodeHeaders() {
  const folder = join(dirname(realpathSync(process.execPath)), '..', 'include', 'node');
  return process.platform !== 'win32' && existsSync(join(folder, 'node.h')) ? folder : undefined;
}

/**
 * Runs a program to its end, keeping its output for the error message.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export function run(program, args, { cwd = root, env } = {}) {
  const result = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (result.status === 0) return result.stdout;
  const output = result.error?.message ?? `${result.stdout}${result.stderr}`.trim();
  throw new SetupError(`${[program, ...args].join(' ')} failed:\n${output.slice(-2000)}`);
}

/**
 * @param {string[]} args
 * @returns {[program: string, args: string[]]}
 */
export function npmCommand(args) {
  // npm's own script avoids a shell, which npm.cmd would need on Windows.
  const beside = join(dirname(process.execPath), 'node_modules', 'npm', 'bin', 'npm-cli.js');
  // Under npx, pnpm or Yarn, the variable may name their script instead.
  const script = [process.env.npm_execpath?.replace(/npx-cli\.js$/, 'npm-cli.js'), beside].find(
    (file) => file?.endsWith('npm-cli.js') && existsSync(file),
  );
  return script ? [process.execPath, [script, ...args]] : ['npm', args];
}

/**
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export const npm = (args, options) => run(...npmCommand(args), options);

/**
 * @param {() => unknown} action
 * @returns {string | undefined} why the action failed, if it did
 */
export function failureOf(action) {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof SetupError) return error.message;
    throw error;
  }
}

/**
 * A note that a step leaves for the next run, so that it can be skipped.
 * @param {string} name
 */
export function stamp(name) {
  const file = inModules('.cache', 'tagwire', name);
  return {
    read: () => (existsSync(file) ? readFileSync(file, 'utf8') : undefined),
    /** @param {string} value */
    write(value) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, value);
    },
  };
}
