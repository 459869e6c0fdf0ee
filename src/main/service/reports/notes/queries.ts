import { composeNote, isPrinted, sendable } from '../../../../shared/note-page/compose';
import { MOST_NOTE_EVENTS, NOTE_LIMITS, type NoteTemplate } from '../../../../shared/notes';
import { Problem } from '../../../../shared/problem';
import type { Library } from '../../../library/db/library';
import { leadsOf } from '../../../library/insights/event-lists';
import { flashKeysOf, withWholeEvents } from '../../../library/insights/events';
import { chooseEvents } from '../../../library/insights/top-events';
import { draftCandidates } from '../../../library/reports/notes/candidates';
import { findNotes } from '../../../library/reports/notes/finding';
import { itemsOf, type NewItem } from '../../../library/reports/notes/items';
import { draftOf, getNote } from '../../../library/reports/notes/notes';
import { getTemplate } from '../../../library/reports/notes/template';
import { search } from '../../../library/search';
import { getArticles } from '../../../library/triage/articles';
import { asCorrected } from '../../../ml/cluster/corrections';
import { storyOf } from '../../../ml/cluster/retelling';
import { factsOf, noteHeadline } from '../../../report/note/facts';
import { NOTE_WRITERS } from '../../../report/note/writers';

/** An event as it will stand in a note, with the name of the template's section for it. */
export type PreparedEvent = NewItem & { articles: [number, ...number[]]; section?: string };

/** The first section whose query the event matches, or else the only one that has no query. */
function sectionFor(library: Library, sections: NoteTemplate['sections'], key: number): string | undefined {
  const keys = withWholeEvents(library, [key]);
  const open = sections.filter(({ query }) => !query.trim());
  const matched = sections.find(({ query }) => query.trim() && search(library, query, { keys }).length > 0);
  return (matched ?? (open.length === 1 ? open[0] : undefined))?.name;
}

const articlesOfEvent = (library: Library, key: number) => getArticles(library, flashKeysOf(library, key));

function prepare(library: Library, keys: number[]): PreparedEvent[] {
  const { sections } = getTemplate(library);
  return getArticles(library, keys).map(({ key }) => {
    const flashes = articlesOfEvent(library, key);
    const lead = asCorrected(
      flashes.find((flash) => flash.key === key)!,
      flashes,
    );
    const { facts, from } = factsOf(lead, flashes);
    const others = flashes.filter((flash) => flash !== lead);
    return {
      kind: 'event',
      headline: noteHeadline(lead).slice(0, NOTE_LIMITS.line),
      facts,
      view: lead.note || others.findLast(({ note }) => note)?.note,
      source: [...new Set([lead.source, from.source])].join(' / '),
      url: lead.url,
      published: lead.published === null ? null : Date.parse(lead.published),
      articles: [lead.key, ...others.map((flash) => flash.key)],
      section: sectionFor(library, sections, lead.key),
    };
  });
}

/** These run on a query thread. */
export const noteQueries = (library: Library) => ({
  findNotes: findNotes.bind(null, library),

  sectionsFor: (sections: NoteTemplate['sections'], keys: number[]) =>
    keys.map((key) => sectionFor(library, sections, key)),

  eventStory(key: number) {
    const flashes = articlesOfEvent(library, key);
    const lead = flashes.find((flash) => flash.key === key);
    return lead ? storyOf(lead, flashes).key : key;
  },

  prepareEvents(keys: number[]) {
    const leads = leadsOf(library, keys);
    if (leads.length === 0) throw new Problem('unknownArticle');
    if (leads.length > MOST_NOTE_EVENTS) throw new Problem('noteTooLong', { limit: MOST_NOTE_EVENTS });
    return library.read(() => prepare(library, leads));
  },

  prepareDraft: (query: string, events: number): PreparedEvent[] =>
    library.read(() => {
      const draft = draftOf(library);
      const held = draft === undefined ? [] : itemsOf(library, draft).filter(({ kind }) => kind === 'event');
      const { starred, olderStarred, recent } = draftCandidates(library, query);
      starred.push(...olderStarred.slice(0, Math.max(0, events - held.length - starred.length)));
      const own = prepare(library, starred.slice(0, MOST_NOTE_EVENTS - held.length));
      const told = [...held.flatMap(({ article }) => article ?? []), ...own.map(({ articles }) => articles[0])];
      const picked = prepare(library, chooseEvents(library, recent, events - held.length - own.length, told));
      return [...own, ...picked.map((event) => ({ ...event, chosen: false }))];
    }),

  async renderNote(id: number, format: keyof typeof NOTE_WRITERS) {
    const [note, template] = library.read(() => [sendable(getNote(library, id)), getTemplate(library, id)] as const);
    const contents = await NOTE_WRITERS[format](composeNote(note, template));
    return { contents, events: note.items.filter(isPrinted).length };
  },
});
