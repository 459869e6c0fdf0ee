import { z } from 'zod';
import { queryText } from './triage';

export const NOTE_FORMATS = ['pdf', 'docx', 'html', 'md', 'txt', 'eml'] as const;

/** As many as fit one page. */
export const FIRST_DRAFT_EVENTS = 15;
export const MOST_NOTE_EVENTS = 200;
export const MOST_LOGO_BYTES = 1_000_000;
/** In characters. */
export const NOTE_LIMITS = { line: 500, text: 20_000, passage: 5000 };

export const noteLanguage = z.enum(['en', 'zh']);
export type NoteLanguage = z.infer<typeof noteLanguage>;

const line = z.string().max(NOTE_LIMITS.line);
const text = z.string().max(NOTE_LIMITS.text);

const logoSchema = z.object({
  type: z.enum(['png', 'jpg']),
  base64: z.base64().max(Math.ceil(MOST_LOGO_BYTES / 3) * 4),
  width: z.int().positive(),
  height: z.int().positive(),
});
export type Logo = z.infer<typeof logoSchema>;

export const templateSchema = z.object({
  firm: line.default(''),
  author: line.default(''),
  /** A plain one if empty. */
  title: line.default(''),
  logo: logoSchema.nullable().default(null),
  disclaimer: text.default(''),
  /** An event that is added goes to the first whose query it matches. */
  sections: z
    .array(z.object({ name: line.trim().min(1), query: queryText.default('') }))
    .max(30)
    .default([]),
});
export type NoteTemplate = z.infer<typeof templateSchema>;

export const noteFields = z.object({ title: line, summary: text, language: noteLanguage });
export type NoteFields = z.infer<typeof noteFields>;

const quoteSchema = z.object({ text: z.string().max(NOTE_LIMITS.passage), source: z.string() });
export type Quote = z.infer<typeof quoteSchema>;

export const itemFields = z.object({ headline: line, facts: text, view: text, quotes: z.array(quoteSchema) });
export type ItemFields = z.infer<typeof itemFields>;

/** An event, or a section, which has only a headline and holds the events up to the next one. */
export interface NoteItem extends ItemFields {
  id: number;
  kind: 'section' | 'event';
  source: string;
  url: string | null;
  /** ISO 8601, in the library's time zone, as are the other times here. */
  published: string | null;
  /** The article that it was taken from, while the library has it. */
  article: number | null;
  /** When another note last carried it. */
  sentBefore: string | null;
}

export interface Note extends NoteFields {
  id: number;
  sentAt: string | null;
  /** When it was sent, or now. */
  date: string;
  items: NoteItem[];
}

export interface NoteListing {
  id: number;
  title: string;
  sentAt: string | null;
  events: number;
  /** The line that matched a search, or else its first. */
  line: string;
}

/** The note that an event is in: an unsent one if there is one, or else the latest. */
export interface NoteMark {
  note: number;
  sentAt: string | null;
}

export interface Highlight {
  id: number;
  article: number;
  text: string;
  title: string;
  source: string;
  url: string | null;
  published: string | null;
}
