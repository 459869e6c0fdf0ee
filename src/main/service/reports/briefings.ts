import { DateTime } from 'luxon';
import { chunks } from '../../../shared/chunks';
import { Problem } from '../../../shared/problem';
import { MOST_BRIEFING_STORIES, type Briefing, type ReportSetup } from '../../../shared/reports';
import { getArticles, newestArticle } from '../../library/triage/articles';
import type { Library } from '../../library/db/library';
import { lastRun } from '../../library/reports/saved-reports';
import { search, type SearchOptions } from '../../library/search';
import { timeZoneOf } from '../../library/db/settings';
import { composeBriefing, shortened } from '../../report/briefing/compose';
import { BRIEFING_WRITERS } from '../../report/briefing/writers';

export type ReportRequest = ReportSetup & { keys?: number[]; also?: number[]; saved?: string; again?: boolean };

/** How a report's period and selection narrow its query. A first "since the last report" covers a day. */
export function narrowingOf(library: Library, { period, keys, also, saved, again, suggestions }: ReportRequest) {
  const now = DateTime.now().setZone(timeZoneOf(library));
  const latest = lastRun(library, saved);
  const previous = again ? latest?.previous : latest && { at: latest.at, newestArticle: latest.newestArticle };
  const last = period === 'sinceLast' ? previous : undefined;
  const starts = {
    all: undefined,
    sinceLast: now.minus({ days: 1 }),
    today: now.startOf('day'),
    day: now.minus({ days: 1 }),
    week: now.minus({ days: 7 }),
  };
  const from = last ? DateTime.fromMillis(last.at, { zone: now.zone }) : starts[period];
  const options: SearchOptions = {
    keys,
    also,
    tags: suggestions ? 'all' : 'confirmed',
    ...(last ? { afterKey: last.newestArticle } : { since: from?.toMillis() }),
  };
  return { now, from, options, run: { at: now.toMillis(), newestArticle: newestArticle(library), previous } };
}

export function briefingOf(library: Library, request: ReportRequest, mostEntries?: number): Briefing {
  const { now, from, options } = narrowingOf(library, request);
  const keys = search(library, request.query, { ...options, oneAStory: true, limit: MOST_BRIEFING_STORIES + 1 });
  if (keys.length > MOST_BRIEFING_STORIES) throw new Problem('briefingTooLong', { limit: MOST_BRIEFING_STORIES });
  const articles = chunks(keys, 500).flatMap((batch) => getArticles(library, batch).map(shortened));
  return composeBriefing(articles, request, { from, now }, mostEntries);
}

export async function renderBriefing(library: Library, request: ReportRequest, format: keyof typeof BRIEFING_WRITERS) {
  const { run, briefing } = library.read(() => ({
    run: narrowingOf(library, request).run,
    briefing: briefingOf(library, request),
  }));
  return { run, stories: briefing.stories, contents: await BRIEFING_WRITERS[format](briefing) };
}
