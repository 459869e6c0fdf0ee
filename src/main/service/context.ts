import type { Engine } from '../engine';
import type { Library } from '../library/library';
import type { Jobs } from './jobs';

export interface Context {
  library: Library;
  engine: Engine;
  jobs: Jobs;
  /** The built entry of the thread that parses files. */
  readerEntry: string;
  /** Tells the window that what it shows is out of date. */
  changed(): void;
}
