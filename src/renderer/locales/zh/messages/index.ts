import type { MessageCode } from '../../../../shared/messages';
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

export const zhMessages: Record<MessageCode, string> = {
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
