// What may go into the log. Free text never does, since an error's words may quote an article, a row or an address.
import { constants } from 'node:os';
import { getSystemErrorMap } from 'node:util';
import type { Message } from '../../shared/messages';
import { Problem, messageOf } from '../../shared/problem';

const WORD = /^[\w.-]{1,60}$/;

/** The fields that may hold text, each with its shape. */
const TEXT_FIELDS = {
  call: WORD,
  command: /^[a-z -]{1,40}$/,
  kind: WORD,
  reason: WORD,
  signal: WORD,
  stage: WORD,
  model: WORD,
  backend: WORD,
  version: WORD,
  node: WORD,
  system: WORD,
  host: /^[\w.:[\]-]{1,260}$/,
  library: /^\P{Cc}+$/u,
};

/** Numbers and flags may have any name. Text under a name that is not listed is left out. */
export type Fields = Record<string, string | number | boolean | null | undefined>;

const isSafe = (name: string, value: unknown) =>
  typeof value === 'string'
    ? Object.hasOwn(TEXT_FIELDS, name) && TEXT_FIELDS[name as keyof typeof TEXT_FIELDS].test(value)
    : typeof value === 'number' || typeof value === 'boolean';

export const describeFields = (fields: Fields): string[] =>
  Object.entries(fields)
    .filter(([name, value]) => isSafe(name, value))
    .map(([name, value]) => `${name}=${String(value).includes(' ') ? JSON.stringify(value) : value}`);

/** Fixed words of SQLite, TLS, HTTP and V8. */
const PHRASES = [
  'database or disk is full',
  'disk I/O error',
  'disk image is malformed',
  'file is not a database',
  'readonly database',
  'unable to open database file',
  'constraint failed',
  'no such table',
  'no such column',
  'certificate has expired',
  'certificate is not yet valid',
  'self-signed certificate',
  'unable to verify the first certificate',
  'unable to get local issuer certificate',
  "does not match certificate's altnames",
  'wrong version number',
  'handshake failure',
  'before secure TLS connection',
  'other side closed',
  'Connect Timeout Error',
  'does not match the HTTP/1.1 protocol',
  'Proxy',
  'bad port',
  'out of memory',
  'Cannot find module',
  'Maximum call stack size exceeded',
];

function knownWordsIn(text: string): string[] {
  const names = [...[...getSystemErrorMap().values()].map(([name]) => name), ...Object.keys(constants.signals)];
  const capitals = new Set(text.match(/\b[A-Z][A-Z\d_]+\b/g));
  return [...names.filter((name) => capitals.has(name)), ...PHRASES.filter((phrase) => text.includes(phrase))];
}

/** Its code, its numbers, and those words of its cause that are known: `httpError(status=404)`. */
export function describeMessage({ code, values = {} }: Message): string {
  const parts = Object.entries(values).flatMap(([name, value]) => {
    if (typeof value === 'object') return describeMessage(value);
    if (typeof value === 'number') return `${name}=${value}`;
    return name === 'cause' ? knownWordsIn(value) : [];
  });
  return parts.length > 0 ? `${code}(${parts.join(', ')})` : code;
}

const MOST_FRAMES = 6;

/** The places in the program, as file and line. The stack begins with the message, which is cut off first. */
function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  const frames = start < 0 ? '' : stack.slice(start + message.length);
  return [...frames.matchAll(/^ {4}at .*[/\\]([\w.-]+\.[cm]?[jt]s:\d+):\d+\)?$/gm)]
    .slice(0, MOST_FRAMES)
    .map(([, place]) => place!);
}

export function describeError(error: unknown): string {
  const message = describeMessage(messageOf(error));
  if (error instanceof Problem || !(error instanceof Error)) return message;
  return `${message} ${error.constructor.name} at ${framesOf(error).join(' < ')}`;
}
