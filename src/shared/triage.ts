import { z } from 'zod';
import { MOST_TAG_CHARACTERS } from './articles';
import { MOST_QUERY_CHARACTERS } from './query/parse';

export const MOST_NOTE_CHARACTERS = 20_000;

export const queryText = z.string().max(MOST_QUERY_CHARACTERS);
export const tagName = z.string().trim().min(1).max(MOST_TAG_CHARACTERS);

/** Whether each story stands for its event. A mark then reaches all its flashes, but a tag never does. */
const events = z.boolean().optional();

/** Some stories, each by one of its articles, or every story that matches. */
export const targetSchema = z.union([
  z.object({ keys: z.array(z.int()), events }),
  z.object({ query: queryText, events }),
]);
export type Target = z.infer<typeof targetSchema>;

export const SORTS = ['newest', 'priority', 'relevance', 'watched'] as const;

/** What a list shows: a row for each matching story, or for each event. */
export const listingSchema = z.object({ query: queryText, sort: z.enum(SORTS), events: z.boolean() });
export type Listing = z.infer<typeof listingSchema>;

/** A list's rows as they are now. Each goes by the article that the window already shows for it, if there is one. */
export interface Rows {
  keys: number[];
  /** Of the rows that the window shows: those that were removed or joined to another, and those that are archived. */
  gone: number[];
  archived: number[];
}

/** The suggestions that were on the screen. Without it, all that are open. */
const tags = z.array(z.string()).optional();

export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('decide'), tag: tagName, verdict: z.enum(['confirm', 'reject', 'undecide']) }),
  /** Answers every open suggestion alike, but never confirms a guess. */
  z.object({ type: z.literal('answer'), verdict: z.enum(['confirm', 'reject']), tags }),
  /**
   * Accepts the suggestions that are still open, and leaves undecided the guesses, and any `withdrawn` tag that the
   * analyst may take to be still there. What the queue `chose` always trains.
   */
  z.object({ type: z.literal('review'), chosen: z.boolean().optional(), tags, withdrawn: tags }),
  /** Takes a tag off those that have it, confirmed or suggested, and says nothing about the rest. */
  z.object({ type: z.literal('remove'), tag: tagName }),
  z.object({ type: z.literal('reopen') }),
  z.object({ type: z.literal('mark'), mark: z.enum(['read', 'starred', 'archived']), on: z.boolean() }),
  z.object({ type: z.literal('note'), text: z.string().max(MOST_NOTE_CHARACTERS) }),
]);
export type Action = z.infer<typeof actionSchema>;

/** A change that can be undone, as the window names it. */
export interface Step {
  kind:
    | Action['type']
    | 'tag'
    | 'rule'
    | 'company'
    | 'view'
    | 'report'
    | 'threshold'
    | 'split'
    | 'join'
    | 'less'
    | 'morningNote'
    | 'highlight';
  stories?: number;
  /** Where it was only one. */
  article?: number;
}

/** New tags take them in this order, so the most distinct come first. */
export const TAG_COLORS = [
  'blue',
  'orange',
  'green',
  'pink',
  'yellow',
  'purple',
  'teal',
  'red',
  'brown',
  'olive',
  'magenta',
  'navy',
  'grey',
] as const;

export const tagDetails = z.object({
  description: z.string().max(2000),
  color: z.enum(TAG_COLORS).nullable(),
  group: z.string().trim().max(200),
  /** Queries that its suggestions must match, and must not. */
  mustMatch: queryText.trim(),
  mustNotMatch: queryText.trim(),
});
export type Tag = z.infer<typeof tagDetails> & {
  name: string;
  /** A starter topic that the analyst has not taken up. */ starter?: boolean;
};

/** What a rename, merge or deletion would touch. */
export type TagUse = Record<'confirmed' | 'rejected' | 'suggested' | 'rules' | 'views' | 'models', number> & {
  queries: NamingQuery[];
};

/** Something that has a tag in its query. A rule's name is its query. */
export interface NamingQuery {
  kind: 'view' | 'report' | 'rule';
  name: string;
}

/** What becomes of those when the tag is deleted. */
export const queryRemedy = z.union([z.enum(['keep', 'delete']), z.object({ use: tagName })]);
export type QueryRemedy = z.infer<typeof queryRemedy>;

/** Muting marks a story as read and archives it, so that it raises no alert either. */
export const RULE_MARKS = ['mute', 'archive', 'star'] as const;
export type RuleMark = (typeof RULE_MARKS)[number];

/** The next stories to ask about for one tag. */
export interface Lesson {
  stories: { key: number; chance: number }[];
  /** About how many stories a day will get the tag, and how many have been given it. */
  aDay: number;
  examples: number;
}

/** It has a tag to suggest or a mark to set. */
export interface Rule {
  id: number;
  tag?: string;
  mark?: RuleMark;
  query: string;
}

export interface SavedView {
  id: number;
  name: string;
  query: string;
  notify: boolean;
}

/** Numbers of stories, by name. */
export type Tallies = Record<'tags' | 'sources' | 'folders' | 'companies', [string, number][]>;

/** An article that is worth the analyst's time, and why. */
export interface QueuePick {
  key: number;
  reason: 'unplaced' | 'uncertain' | 'tail' | 'aimed' | 'rule' | 'random';
  tag?: string;
}

/** A label that a model which never saw the article disagrees with. */
export interface Suspect {
  key: number;
  tag: string;
  kind: 'missing' | 'wrong';
}
