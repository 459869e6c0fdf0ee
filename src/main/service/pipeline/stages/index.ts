import type { StageName } from '../../../library/pipeline/triggers';
import type { Stage } from '../stage';
import { alerts } from './alerts';
import { events } from './events';
import { mentions } from './mentions';
import { rules } from './rules';
import { suggestions } from './suggestions';

export const STAGES: Record<StageName, Stage> = { mentions, events, suggestions, rules, alerts };
