import { z } from 'zod';
import type { Api, ServiceEvent } from './contract';
import { takes, type ApiOf, type Declarations } from './contract/declare';
import type { ViaChromium } from './network';
import type { Outcome } from './problem';
import { BRIEFING_FORMATS, DATA_FORMATS } from './reports';

export const preferencesSchema = z.object({
  language: z.enum(['en', 'zh']),
  theme: z.enum(['system', 'light', 'dark']),
  /** Whether closing the window leaves Tagwire refreshing from the tray. */
  tray: z.boolean(),
});
export type Preferences = z.infer<typeof preferencesSchema>;

const fileName = z.string().max(200);

/** What only Electron can do for the window. */
export const shellContract = {
  chooseFiles: takes({ kind: z.enum(['articles', 'folder', 'opml', 'model', 'any']) }).gives<string[]>(),
  chooseExportFile: takes({
    format: z.enum([...BRIEFING_FORMATS, ...DATA_FORMATS, 'opml', 'tagwire', 'eml', 'txt']),
    name: fileName,
  }).gives<string | null>(),
  /** Asks where, and writes a picture that the window has drawn. */
  savePicture: takes({
    format: z.enum(['png', 'svg', 'graphml']),
    name: fileName,
    bytes: z.instanceof(Uint8Array),
  }).gives<string | null>(),
  libraries: takes({}).gives<{ current: string; recent: string[] }>(),
  /** These two ask which, unless given a recent one, and load the window afresh. */
  openLibrary: takes({ recent: z.string().optional() }).gives<void>(),
  createLibrary: takes({}).gives<void>(),
  openLink: takes({ url: z.url({ protocol: /^https?$/ }) }).gives<void>(),
  copy: takes({ text: z.string(), html: z.string().optional() }).gives<void>(),
  /** Changes those that are given, and returns them all. */
  preferences: takes(preferencesSchema.partial().shape).gives<Preferences>(),
} satisfies Declarations;

export type WindowApi = Api & ApiOf<typeof shellContract>;

/** In the order of the day's work. Each has a number key. */
export const DAILY_VIEWS = [
  'today',
  'inbox',
  'note',
  'trends',
  'companies',
  'review',
  'tags',
  'sources',
  'reports',
] as const;
export const OTHER_VIEWS = ['models', 'quality', 'graph', 'settings'] as const;
export const VIEWS = [...DAILY_VIEWS, ...OTHER_VIEWS];
export type View = (typeof VIEWS)[number];

/** What the native menus can ask of the window. */
export type MenuCommand =
  View | 'import' | 'addFeed' | 'refresh' | 'undo' | 'redo' | 'newLibrary' | 'openLibrary' | 'palette' | 'shortcuts';

export type WindowEvent = ServiceEvent | { type: 'command'; command: MenuCommand } | { type: 'show'; query: string };

/** All that the preload gives the page, as `window.tagwire`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Outcome<unknown>>;
  /** The paths of dropped files, which the page may then import. */
  acceptDrop(files: File[]): Promise<string[]>;
  /** Returns a function that stops listening. */
  listen(listener: (event: WindowEvent) => void): () => void;
}

/** What the app does for its service. */
export interface AppCalls {
  event(event: ServiceEvent): void;
  proxyFor(url: string): Promise<string>;
  viaChromium: ViaChromium;
  printPdf(htmlFile: string, pdfFile: string): Promise<void>;
}
