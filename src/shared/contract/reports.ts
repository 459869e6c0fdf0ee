import { z } from 'zod';
import { setupSchema, type Briefing, type SavedReport } from '../reports';
import { path, takes } from './declare';

const name = z.string().trim().min(1).max(200);
/** `keys` narrows it to a selection, and `also` are stories that only triage took out of the query. `saved` names the report whose last run "since the last" counts from, and `again` repeats that run. */
const request = {
  ...setupSchema.shape,
  keys: z.array(z.int()).optional(),
  also: z.array(z.int()).optional(),
  saved: name.optional(),
  again: z.boolean().optional(),
};

export const reportCalls = {
  /** A briefing or a data file, by the extension. */
  exportArticles: takes({ file: path, ...request }).gives<{ file: string; articles: number }>(),
  /** With its true counts, but only the first of its stories. */
  previewReport: takes(request).gives<Briefing>(),
  savedReports: takes({}).gives<SavedReport[]>(),
  saveReport: takes({ name, ...setupSchema.shape }).gives<void>(),
  deleteReport: takes({ name }).gives<void>(),
};
