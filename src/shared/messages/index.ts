import { backends } from './backends';
import { feeds } from './feeds';
import { files } from './files';
import { general } from './general';
import { models } from './models';
import { reports } from './reports';
import { search } from './search';
import { insights } from './insights';
import { quality } from './quality';
import { triage } from './triage';
import { upkeep } from './upkeep';

/** Everything that the service says to a user. The window translates by code; the command line prints these. */
export const MESSAGES = {
  ...general,
  ...upkeep,
  ...files,
  ...reports,
  ...feeds,
  ...triage,
  ...quality,
  ...insights,
  ...search,
  ...models,
  ...backends,
};

export type MessageCode = keyof typeof MESSAGES;

/** A message as plain data, which can cross between processes and be translated at the far end. */
export interface Message {
  code: MessageCode;
  values?: Record<string, string | number | Message>;
}

export function formatMessage(
  { code, values = {} }: Message,
  templates: Record<MessageCode, string> = MESSAGES,
): string {
  return templates[code].replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = values[name] ?? '';
    return typeof value === 'object' ? formatMessage(value, templates) : String(value);
  });
}
