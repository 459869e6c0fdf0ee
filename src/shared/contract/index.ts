import { z } from 'zod';
import type { Message } from '../messages';
import type { LearningStatus, Progress } from '../models';
import { takes, type ApiOf, type Declarations } from './declare';
import { companyCalls } from './companies';
import { insightCalls } from './insights';
import { modelCalls } from './models';
import { qualityCalls } from './quality';
import { reportCalls } from './reports';
import { searchCalls } from './search';
import { sourceCalls } from './sources';
import { teachingCalls } from './teaching';
import { triageCalls } from './triage';
import { rescueCalls, upkeepCalls } from './upkeep';

export interface Overview {
  folder: string;
  timeZone: string;
  articles: number;
  reviewed: number;
  feeds: number;
  hasSample: boolean;
  /** Whether training would now learn from the sample news. */
  learnsFromSample: boolean;
  activeModel: string | null;
  tags: number;
  /** Whether to offer the desks' sets of tags. */
  wantsTopics: boolean;
  learning: LearningStatus;
  /** Stories that the analyst has decided on since that model was trained, and whether they are enough to train again. */
  taught: number;
  worthRetraining: boolean;
}

export const JOB_KINDS = ['import', 'refresh', 'train', 'compare', 'download', 'tag', 'export'] as const;

/** At most one of each kind runs at a time. */
export interface Job extends Progress {
  kind: (typeof JOB_KINDS)[number];
}

/** The articles whose tags, companies or rules' matches are still being worked out. */
export interface Backlog {
  articles: number;
  paused: boolean;
}

const generalCalls = {
  overview: takes({}).gives<Overview>(),
  setTimeZone: takes({ zone: z.string() }).gives<void>(),
  jobs: takes({}).gives<Job[]>(),
  backlog: takes({}).gives<Backlog>(),
  pauseBacklog: takes({ paused: z.boolean() }).gives<void>(),
  cancel: takes({ kind: z.enum(JOB_KINDS) }).gives<void>(),
};

/** The calls that need the library open. */
export const libraryCalls = {
  ...generalCalls,
  ...sourceCalls,
  ...searchCalls,
  ...triageCalls,
  ...teachingCalls,
  ...companyCalls,
  ...insightCalls,
  ...qualityCalls,
  ...reportCalls,
  ...modelCalls,
  ...upkeepCalls,
} satisfies Declarations;

/** Every call of the service. The window and the command line have no other way in. */
export const contract = { ...libraryCalls, ...rescueCalls };

export type Api = ApiOf<typeof contract>;

/** New stories in a saved view that asks to be told. */
export interface Matches {
  type: 'matches';
  view: string;
  query: string;
  stories: number;
  headline: string;
}

/** What background work has changed. A change with no topic may concern anything. */
export type Topic = 'articles' | 'learning' | 'feeds' | 'backlog';

export type ServiceEvent =
  { type: 'jobs'; jobs: Job[] } | { type: 'changed'; topic?: Topic } | { type: 'notice'; message: Message } | Matches;
