import { z } from 'zod';
import { SPLITS } from '../articles';
import {
  tableOptionsSchema,
  type ImportResult,
  type Preview,
  type RememberedTable,
  type SkippedRow,
} from '../importing';
import { LIMITS } from '../limits';
import {
  feedChoices,
  networkChoices,
  type Feed,
  type NetworkState,
  type RefreshResult,
  type WatchedFolder,
} from '../sources';
import { path, takes } from './declare';

const feed = z.int();

export const sourceCalls = {
  /** `files` may be folders. `byFile` overrides the other choices for single files. */
  importFiles: takes({
    files: z.array(path).min(1),
    split: z.enum(SPLITS).optional(),
    ...tableOptionsSchema.shape,
    byFile: z.record(z.string(), tableOptionsSchema).default({}),
  }).gives<ImportResult>(),
  /** Null for anything but a table. */
  previewFile: takes({ file: path, ...tableOptionsSchema.shape }).gives<Preview | null>(),
  /** The tables whose choices hold for the next one with the same columns. */
  rememberedTables: takes({}).gives<RememberedTable[]>(),
  forgetTable: takes({ columnsKey: z.string() }).gives<void>(),
  importText: takes({
    text: z.string().trim().min(1).max(LIMITS.articleCharacters),
    source: z.string().trim().min(1).max(200),
    split: z.enum(SPLITS).optional(),
  }).gives<ImportResult>(),
  /** `language` is that of the tags. The articles come in both. */
  importSample: takes({ language: z.enum(['en', 'zh']) }).gives<ImportResult>(),
  removeSample: takes({}).gives<void>(),

  feeds: takes({}).gives<Feed[]>(),
  addFeed: takes({ url: z.string().min(1).max(4000), ...feedChoices.shape }).gives<Feed & { added: number }>(),
  /** A company's feed in EDGAR. `ticker` may be its CIK number. */
  addFilings: takes({ ticker: z.string().max(40), ...feedChoices.shape }).gives<Feed & { added: number }>(),
  changeFeed: takes({ feed, ...feedChoices.shape }).gives<void>(),
  removeFeed: takes({ feed }).gives<void>(),
  dismissGap: takes({ feed }).gives<void>(),
  /** All of them if none is named. */
  refreshFeeds: takes({ feeds: z.array(feed).optional() }).gives<RefreshResult>(),
  importOpml: takes({ file: path }).gives<{ added: number; unchanged: number; skipped: SkippedRow[] }>(),
  exportOpml: takes({ file: path }).gives<{ file: string; feeds: number }>(),
  network: takes({}).gives<NetworkState>(),
  changeNetwork: takes(networkChoices.shape).gives<NetworkState>(),
  /** One of an article's pictures, as a data: address. */
  picture: takes({ article: z.int(), url: z.string() }).gives<string>(),

  watchedFolders: takes({}).gives<WatchedFolder[]>(),
  watchFolder: takes({ file: path }).gives<void>(),
  unwatchFolder: takes({ folder: path }).gives<void>(),
  /** Null if nothing in them is new. */
  scanFolders: takes({}).gives<ImportResult | null>(),
};
