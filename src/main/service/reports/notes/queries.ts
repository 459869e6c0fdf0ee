import { composeNote, isPrinted, sendable } from '../../../../shared/note-page/compose';
import { MOST_NOTE_EVENTS, NOTE_LIMITS, type NoteTemplate } from '../../../../shared/notes';
import { Problem } from '../../../../shared/problem';
import type { Library } from '../../../library/db/library';
import { leadsOf } from '../../../library/insights/event-lists';
import { flashKeysOf, withWholeEvents } from '../../../library/insights/events';
import { withLatestMoves } from '../../../library/insights/latest-moves';
import { withoutLookalikes } from '../../../library/insights/top-events';
import { draftCandidates } from '../../../library/reports/notes/candidates';
import { findNotes } from '../../../library/reports/notes/finding';
import { itemsOf, type NewItem } from '../../../library/reports/notes/items';
import { draftOf, getNote } from '../../../library/reports/notes/notes';
import { getTemplate } from '../../../library/reports/notes/template';
import { search } from '../../../library/search';
import { getArticles } from '../../../library/triage/articles';
import { asCorrected } from '../../../ml/cluster/corrections';
import { storyOf } from '../../../ml/cluster/retelling';
import { factsOf, isSameSubject, noteHeadline } from '../../../report/note/facts';
import { NOTE_WRITERS } from '../../../report/note/writers';

/** So many top events compete for each place in a first draft. */
const LOOKED_AT_A_PLACE = 4;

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

/** The first few on subjects that are not told yet. Of a price that moved all day, the latest news takes the place. */
function oneASubject(library: Library, keys: number[], told: string[], count: number): number[] {
  const picked: { key: number; headline: string; time: number }[] = [];
  const most = Math.max(0, LOOKED_AT_A_PLACE * count);
  const lookedAt = withLatestMoves(library, keys, most).slice(0, most);
  for (const lead of getArticles(library, withoutLookalikes(library, lookedAt, lookedAt.length, told))) {
    const event = { key: lead.key, headline: noteHeadline(lead), time: Date.parse(lead.published ?? '') };
    if (told.some((headline) => isSameSubject(headline, event.headline))) continue;
    const like = picked.findIndex(({ headline }) => isSameSubject(headline, event.headline));
    if (like < 0 && picked.length < count) picked.push(event);
    else if (like >= 0 && event.time > picked[like]!.time) picked[like] = event;
  }
  return picked.map(({ key }) => key);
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
      const { starred, olderStarred, top } = draftCandidates(library, query);
      starred.push(...olderStarred.slice(0, Math.max(0, events - held.length - starred.length)));
      const own = prepare(library, starred.slice(0, MOST_NOTE_EVENTS - held.length));
      const told = [...held, ...own].map(({ headline }) => headline);
      const picked = prepare(library, oneASubject(library, top, told, events - told.length));
      return [...own, ...picked.map((event) => ({ ...event, chosen: false }))];
    }),

  async renderNote(id: number, format: keyof typeof NOTE_WRITERS) {
    const [note, template] = library.read(() => [sendable(getNote(library, id)), getTemplate(library, id)] as const);
    const contents = await NOTE_WRITERS[format](composeNote(note, template));
    return { contents, events: note.items.filter(isPrinted).length };
  },
});
