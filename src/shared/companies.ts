import { z } from 'zod';

const name = z.string().trim().min(1).max(200);

export const companySchema = z.object({ name, aliases: z.array(name).max(100), tickers: z.array(name).max(100) });
export type CompanyNames = z.infer<typeof companySchema>;
export interface Company extends CompanyNames {
  id: number;
  /** Phrases in which its name does not stand for it. */
  dismissedPhrases: string[];
}

export const dismissedPhrase = z.string().trim().min(1).max(60);

/** What to do with a new company that shares a name or a ticker with another. */
export const clashAnswer = z.enum(['merge', 'separate']);
export type ClashAnswer = z.infer<typeof clashAnswer>;

/** A row of an imported list. */
export interface ImportedCompany extends CompanyNames {
  /** Its name on the watchlist. Null if it was held back. */
  listedAs: string | null;
  /** The company with which it shares a name or a ticker, if that is why. */
  clash: string | null;
}

/** A company that the news names, and that is not on the watchlist. */
export interface DiscoveredCompany extends CompanyNames {
  stories: number;
  /** The newest headline that has its name, or else that of its newest story. */
  headline: string;
}

/** A name that the news seems to have for a listed company. */
export interface OfferedName {
  company: number;
  listedAs: string;
  name: string;
  /** How many more of the newest stories it would find. */
  stories: number;
}

/** What the analyst wrote on an event in a morning note. */
export interface CompanyView {
  id: number;
  view: string;
  headline: string;
  /** Null in a draft. */
  sentAt: string | null;
  /** Null if it is gone. */
  article: number | null;
}

/** A place where an article names a company. The text is folded, as by `plainText`. */
export interface PlacedMention {
  company: number;
  name: string;
  before: string;
  found: string;
  after: string;
  /** The name with a word beside it, which is offered for dismissing. */
  phrase: string;
}

/** Parts a list of names or tickers, and leaves "Quillmere, Inc." whole. */
export const splitNames = (text = '') =>
  text
    .split(/[;；|、]|[,，](?! ?(?:Inc|Ltd|LLC|L\.?P|N\.?V|S\.?A|PLC)\b)/i)
    .map((part) => part.trim())
    .filter(Boolean);
