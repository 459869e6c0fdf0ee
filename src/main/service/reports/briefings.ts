import { DateTime } from 'luxon';
import { chunks } from '../../../shared/chunks';
import { Problem } from '../../../shared/problem';
import { MOST_BRIEFING_STORIES, type Briefing, type ReportSetup } from '../../../shared/reports';
import { getArticles } from '../../library/triage/articles';
import type { Library } from '../../library/db/library';
import { search } from '../../library/search';
import { timeZoneOf } from '../../library/db/settings';
import { composeBriefing, shortened } from '../../report/briefing/compose';
import { BRIEFING_WRITERS } from '../../report/briefing/writers';
import { searchFor, select, type ReportRequest, type ReportSearch } from './selection';

function briefingOf(library: Library, setup: ReportSetup, wanted: ReportSearch, mostEntries?: number): Briefing {
  const { query, options, from, at } = wanted;
  const keys = search(library, query, { ...options, oneAStory: true, limit: MOST_BRIEFING_STORIES + 1 });
  if (keys.length > MOST_BRIEFING_STORIES) throw new Problem('briefingTooLong', { limit: MOST_BRIEFING_STORIES });
  const articles = chunks(keys, 500).flatMap((batch) => getArticles(library, batch).map(shortened));
  const zoned = (time: number) => DateTime.fromMillis(time, { zone: timeZoneOf(library) });
  return composeBriefing(
    articles,
    setup,
    { from: from === null ? undefined : zoned(from), now: zoned(at) },
    mostEntries,
  );
}

export const previewBriefing = (library: Library, request: ReportRequest, mostEntries: number) =>
  library.read(() => briefingOf(library, request, searchFor(library, request), mostEntries));

export async function renderBriefing(library: Library, request: ReportRequest, format: keyof typeof BRIEFING_WRITERS) {
  const { briefing, selected } = library.read(() => {
    const wanted = searchFor(library, request);
    return { briefing: briefingOf(library, request, wanted), selected: select(library, wanted) };
  });
  return { selected, contents: await BRIEFING_WRITERS[format](briefing) };
}
