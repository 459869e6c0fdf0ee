import { companies } from './companies';
import { feeds } from './feeds';
import { general } from './general';
import { graph } from './graph';
import { insights } from './insights';
import { models } from './models';
import { notes } from './notes';
import { quality } from './quality';
import { reports } from './reports';
import { search } from './search';
import { sources } from './sources';
import { teaching } from './teaching';
import { triage } from './triage';
import { upkeep } from './upkeep';

export const en = {
  ...general,
  ...triage,
  ...teaching,
  ...search,
  ...companies,
  ...insights,
  ...reports,
  ...notes,
  ...sources,
  ...feeds,
  ...models,
  ...quality,
  ...graph,
  ...upkeep,
};
