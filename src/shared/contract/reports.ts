import { z } from 'zod';
import { setupSchema, type Briefing, type LastReport, type SavedReport } from '../reports';
import { path, takes } from './declare';
import { noteCalls } from './notes';

const name = z.string().trim().min(1).max(200);
const request = {
  ...setupSchema.shape,
  /** Narrows it to a selection. */
  keys: z.array(z.int()).optional(),
  /** Stories that only triage took out of the query. */
  also: z.array(z.int()).optional(),
  /** The saved report that this is a run of. Otherwise each query is a report of its own. */
  saved: name.optional(),
  /** Takes the stories of that report's last run, whatever matches now, and uses none up. */
  again: z.boolean().optional(),
};

export const reportCalls = {
  ...noteCalls,
  /** A briefing or a data file, by the extension. With `save`, a run that succeeds also saves its set-up by that name. */
  exportArticles: takes({ file: path, ...request, save: name.optional() }).gives<{ file: string; articles: number }>(),
  /** With its true counts, but only the first of its stories. */
  previewReport: takes(request).gives<Briefing>(),
  /** What can be written again, newest first: of every report, or of one. */
  lastReports: takes({ of: z.object({ query: request.query, saved: request.saved }).optional() }).gives<LastReport[]>(),
  savedReports: takes({}).gives<SavedReport[]>(),
  saveReport: takes({ name, ...setupSchema.shape }).gives<void>(),
  deleteReport: takes({ name }).gives<void>(),
};
