import { z } from 'zod';
import { takes, type Api, type ApiOf, type Declarations, type ServiceEvent } from './contract';
import type { Outcome } from './problem';

/** What only Electron can do for the window. */
export const shellContract = {
  chooseImportFiles: takes({}).gives<string[]>(),
  chooseWordVectors: takes({}).gives<string | null>(),
  chooseExportFile: takes({ format: z.enum(['csv', 'jsonl', 'csv.gz', 'jsonl.gz']) }).gives<string | null>(),
  openLink: takes({ url: z.url({ protocol: /^https?$/ }) }).gives<void>(),
} satisfies Declarations;

export type WindowApi = Api & ApiOf<typeof shellContract>;

/** All that the preload gives the page, as `window.tagwire`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Outcome<unknown>>;
  /** Returns a function that stops listening. */
  listen(listener: (event: ServiceEvent) => void): () => void;
}
