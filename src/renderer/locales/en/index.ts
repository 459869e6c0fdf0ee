import { analysis } from './analysis';
import { general } from './general';
import { sources } from './sources';
import { triage } from './triage';
import { upkeep } from './upkeep';

export const en = { ...general, ...triage, ...sources, ...analysis, ...upkeep };
