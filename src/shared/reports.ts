import { z } from 'zod';
import { queryText } from './triage';

export const BRIEFING_FORMATS = ['pdf', 'docx', 'html', 'md'] as const;
export const DATA_FORMATS = ['xlsx', 'csv', 'jsonl', 'csv.gz', 'jsonl.gz'] as const;
export type DataFormat = (typeof DATA_FORMATS)[number];
export type Format = (typeof BRIEFING_FORMATS)[number] | DataFormat;
export const isDataFormat = (format: Format): format is DataFormat => DATA_FORMATS.some((own) => own === format);

export const PERIODS = ['all', 'sinceLast', 'today', 'day', 'week'] as const;

export const GROUPINGS = ['tag', 'company', 'day', 'none'] as const;

export const MOST_BRIEFING_STORIES = 20_000;

export const setupSchema = z.object({
  query: queryText.default(''),
  /** A plain one if empty. */
  title: z.string().trim().max(200).default(''),
  period: z.enum(PERIODS).default('all'),
  groupBy: z.enum(GROUPINGS).default('tag'),
  /** Whether suggested tags count, for the query and for the groups. */
  suggestions: z.boolean().default(true),
  /** Whether a briefing also prints them, and how sure the model is. */
  marks: z.boolean().default(true),
  chart: z.boolean().default(true),
  notes: z.boolean().default(true),
  excerpts: z.boolean().default(true),
  language: z.enum(['en', 'zh']).default('en'),
});
export type ReportSetup = z.infer<typeof setupSchema>;

export interface SavedReport {
  name: string;
  setup: ReportSetup;
  lastRunAt: string | null;
}

/** A report's last run that held any story, which can be written again. */
export interface LastReport {
  /** Its name, if it is a saved report. */
  saved?: string;
  setup: ReportSetup;
  writtenAt: string;
  stories: number;
}

export interface BriefingEntry {
  title: string;
  /** Source and time. */
  byline: string;
  url: string | null;
  excerpt: string;
  note: string;
  /** A suggestion's text says that it is one. */
  tags: { text: string; suggested: boolean }[];
}

export interface BriefingGroup {
  /** Empty where nothing is grouped. */
  name: string;
  stories: number;
  entries: BriefingEntry[];
}

export interface BriefingBar {
  name: string;
  stories: number;
  /** How many of them are there only by a suggestion. */
  suggested: number;
}

/** A briefing with all its words in place. Each format only lays it out. */
export interface Briefing {
  language: ReportSetup['language'];
  title: string;
  summary: string;
  stories: number;
  chart: { title: string; legend: [string, string] | null; bars: BriefingBar[] };
  groups: BriefingGroup[];
  noteLabel: string;
}
