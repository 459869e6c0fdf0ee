import { DateTime } from 'luxon';
import { chunks } from '../../../shared/chunks';
import { Problem } from '../../../shared/problem';
import { wantedTerms } from '../../../shared/query/compose';
import { parseQuery } from '../../../shared/query/parse';
import { MOST_BRIEFING_STORIES, type ReportSetup } from '../../../shared/reports';
import type { Library } from '../../library/db/library';
import { timeZoneOf } from '../../library/db/settings';
import { findCompany } from '../../library/insights/companies';
import { leadsOf } from '../../library/insights/event-lists';
import { flashKeysOf } from '../../library/insights/events';
import { earliestTime, tagNameOf } from '../../library/reports/contents';
import { getArticles } from '../../library/triage/articles';
import { composeBriefing } from '../../report/briefing/compose';
import { briefedEvent } from '../../report/briefing/event';
import { BRIEFING_WRITERS } from '../../report/briefing/writers';
import { searchFor, select, type ReportRequest, type ReportSearch, type Selected } from './selection';

/** So many articles nearly always hold too many stories, which is then known without finding the rest. */
const FIRST_LOOK = 5 * MOST_BRIEFING_STORIES;

function selectWithinLimit(library: Library, wanted: ReportSearch): Selected {
  const isTooLong = ({ run }: Selected) => run.stories > MOST_BRIEFING_STORIES;
  let selected = select(library, wanted, FIRST_LOOK);
  if (selected.run.articles.length === FIRST_LOOK && !isTooLong(selected)) selected = select(library, wanted);
  if (isTooLong(selected)) throw new Problem('briefingTooLong', { limit: MOST_BRIEFING_STORIES });
  return selected;
}

const namesAskedFor = (library: Library, { query, groupBy }: ReportSetup) =>
  wantedTerms(parseQuery(query)).flatMap((term) => {
    if (groupBy === 'company') return (term.type === 'company' && findCompany(library, term.value)?.name) || [];
    return ((term.type === 'tag' || term.type === 'confirmed') && tagNameOf(library, term.value)) || [];
  });

function eventsOf(library: Library, leads: number[], { period, keys }: ReportRequest) {
  const members = leads.map((lead) => flashKeysOf(library, lead));
  // An event goes by its best headline, whichever flash matched, unless the report is of chosen or of new flashes.
  const named = keys || period === 'sinceLast' ? leads : members.map((own) => leadsOf(library, own)[0]!);
  const articles = new Map(getArticles(library, members.flat()).map((article) => [article.key, article]));
  return named.map((lead, i) =>
    briefedEvent(
      articles.get(lead)!,
      members[i]!.map((key) => articles.get(key)!),
    ),
  );
}

const prepareBriefing = (library: Library, request: ReportRequest, mostEntries?: number) =>
  library.read(() => {
    const selected = selectWithinLimit(library, searchFor(library, request));
    const { articles, stories, from, at } = selected.run;
    const isLead = new Set(leadsOf(library, articles));
    const leads = articles.filter((key) => isLead.has(key));
    const events = chunks(leads, 500).flatMap((some) => eventsOf(library, some, request));
    const zoned = (time: number) => DateTime.fromMillis(time, { zone: timeZoneOf(library) });
    // A story that was tagged late, or came late, is older than the last run.
    const start = from === null ? undefined : zoned(Math.min(from, earliestTime(library, leads) ?? from));
    const contents = { events, stories, asked: namesAskedFor(library, request), from: start, now: zoned(at) };
    return { selected, briefing: composeBriefing(contents, request, mostEntries) };
  });

export const previewBriefing = (library: Library, request: ReportRequest, mostEntries: number) =>
  prepareBriefing(library, request, mostEntries).briefing;

export async function renderBriefing(library: Library, request: ReportRequest, format: keyof typeof BRIEFING_WRITERS) {
  const { briefing, selected } = prepareBriefing(library, request);
  return { selected, contents: await BRIEFING_WRITERS[format](briefing) };
}
