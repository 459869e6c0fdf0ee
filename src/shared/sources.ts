import { z } from 'zod';
import type { ImportCounts } from './importing';
import type { Message } from './messages';

export const DEFAULT_REFRESH_MINUTES = 30;

const login = z.object({ user: z.string().max(500), password: z.string().max(2000) });

/** What the analyst can choose about a feed. */
export const feedChoices = z.object({
  title: z.string().trim().min(1).max(200).optional(),
  /** Nested folders are parted by " / ". */
  folder: z.string().trim().max(500).optional(),
  /** For times with no zone. Null for the library's. */
  timeZone: z.string().nullable().optional(),
  fullText: z.boolean().optional(),
  minutes: z.int().min(1).max(10_080).optional(),
  login: login.nullable().optional(),
});
export type FeedChoices = z.infer<typeof feedChoices>;

/** What some networks and servers want to be told. Null forgets it. */
export const networkChoices = z.object({
  secContact: z.email().max(200).nullable().optional(),
  proxyLogin: login
    .extend({ proxy: z.string().trim().min(1).max(500) })
    .nullable()
    .optional(),
});
export type NetworkChoices = z.infer<typeof networkChoices>;

export interface NetworkState {
  secContact: string | null;
  proxyLogin: { proxy: string; user: string } | null;
}

export const FOLDER_SEPARATOR = ' / ';

/** Times are ISO 8601. The password is never part of this. */
export interface Feed {
  id: number;
  title: string;
  url: string;
  site: string | null;
  folder: string;
  timeZone: string | null;
  fullText: boolean;
  minutes: number;
  hasLogin: boolean;
  health: 'new' | 'ok' | 'offline' | 'failing';
  error: Message | null;
  checkedAt: string | null;
  succeededAt: string | null;
  dueAt: string;
  /** Between two fetches that shared no item, so articles may be missing. */
  gap: { from: string; to: string } | null;
  articles: number;
}

export interface RefreshResult extends ImportCounts {
  tagged: number;
  feeds: (Pick<Feed, 'id' | 'title' | 'health' | 'error'> & ImportCounts)[];
  notes: Message[];
}

export interface WatchedFolder {
  path: string;
  files: number;
  error: Message | null;
  faults: { path: string; error: Message }[];
}

export type Subscription = Pick<Feed, 'title' | 'url' | 'site' | 'folder'>;
