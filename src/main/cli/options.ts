import { InvalidArgumentError } from 'commander';
import type { Settings } from '../../shared/models';

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(value);
}

export function addSetting(pair: string, settings: Settings = {}): Settings {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
  if (!key || !value) throw new InvalidArgumentError('Expected KEY=VALUE.');
  return { ...settings, [key]: value };
}

/** A query may start with a minus, so its command lets unknown options through. Those with two are mistakes. */
export function addQueryWord(word: string, query = ''): string {
  if (word.startsWith('--')) throw new InvalidArgumentError('There is no such option.');
  return `${query} ${word}`.trim();
}
