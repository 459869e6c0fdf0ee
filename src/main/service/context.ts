import type { ServiceEvent } from '../../shared/contract';
import type { Engine } from '../engine';
import type { History } from '../library/history';
import type { Library } from '../library/library';
import type { Jobs } from './jobs';
import type { Queries } from './queries';

/** What the app and the command line each do their own way. */
export interface Host {
  /** The folder that holds the built entries. */
  programFolder: string;
  /** The proxy's address for a request, or nothing to go direct. */
  proxyFor(url: string): string | Promise<string>;
  printPdf(htmlFile: string, pdfFile: string): Promise<void>;
  /** For each request to the network. */
  timeoutSeconds: number;
}

export interface Context {
  library: Library;
  history: History;
  engine: Engine;
  jobs: Jobs;
  queries: Queries;
  host: Host;
  announce(event: ServiceEvent): void;
  /** Tells the window that what it shows is out of date. */
  changed(): void;
}
