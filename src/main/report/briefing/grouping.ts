import type { BriefingBar, ReportSetup } from '../../../shared/reports';
import type { BriefedEvent } from './event';

/** The names that an event could be filed under: those that are sure, and those that are only suggested. */
function namesOf(event: BriefedEvent, { groupBy, suggestions }: ReportSetup): [string[], string[]] {
  if (groupBy === 'company') return [event.companies, []];
  return [event.confirmed, suggestions ? event.suggested.map(({ name }) => name) : []];
}

/** How many events have each tag or company, whichever heading they stand under. The most come first. */
export function tally(events: BriefedEvent[], setup: ReportSetup): BriefingBar[] {
  const bars = new Map<string, BriefingBar>();
  for (const event of events) {
    const [sure, suggested] = namesOf(event, setup);
    for (const name of [...sure, ...suggested]) {
      const bar = bars.get(name) ?? bars.set(name, { name, stories: 0, suggested: 0 }).get(name)!;
      bar.stories++;
      bar.suggested += Number(setup.marks && suggested.includes(name));
    }
  }
  return [...bars.values()].sort((a, b) => b.stories - a.stories);
}

/**
 * Files each event once: under a name that the query asked for, or else a confirmed one, and of several the commonest.
 * A day is named by its ISO date. The group with no name comes last.
 */
export function groupsOf(events: BriefedEvent[], setup: ReportSetup, asked: string[]) {
  const places = new Map(tally(events, setup).map(({ name }, place) => [name, place]));
  function headingOf(event: BriefedEvent): string | undefined {
    if (setup.groupBy === 'none') return undefined;
    if (setup.groupBy === 'day') return event.published?.slice(0, 10);
    const [sure, suggested] = namesOf(event, setup).map((names) =>
      names.toSorted((a, b) => places.get(a)! - places.get(b)!),
    );
    const names = [...sure!, ...suggested!];
    return names.find((name) => asked.includes(name)) ?? names[0];
  }
  const groups = new Map<string | undefined, BriefedEvent[]>();
  for (const event of events) {
    const heading = headingOf(event);
    (groups.get(heading) ?? groups.set(heading, []).get(heading)!).push(event);
  }
  return [...groups].sort(([a, first], [b, second]) => {
    if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
    return setup.groupBy === 'day' ? b.localeCompare(a) : second.length - first.length;
  });
}
