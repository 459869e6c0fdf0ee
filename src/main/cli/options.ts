import { InvalidArgumentError } from 'commander';
import { ROLES, type TableOptions } from '../../shared/importing';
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

export const addValue = (value: string, values: string[] = []) => [...values, value];

export function addColumn(pair: string, columns: TableOptions['columns'] = {}): TableOptions['columns'] {
  const [, header, given] = /^(.+)=(\w+)$/s.exec(pair) ?? [];
  const role = ROLES.find((known) => known === given);
  if (!header || !role)
    throw new InvalidArgumentError(`Expected HEADER=ROLE, where the role is one of: ${ROLES.join(', ')}.`);
  return { ...columns, [header]: role };
}

/** A query may start with a minus, so its command lets unknown options through. Those with two are mistakes. */
export function addQueryWord(word: string, query = ''): string {
  if (word.startsWith('--')) throw new InvalidArgumentError('There is no such option.');
  return `${query} ${word}`.trim();
}
