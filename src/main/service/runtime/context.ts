import type { ServiceEvent, Topic } from '../../../shared/contract';
import type { Engine } from '../../engine';
import type { History } from '../../library/db/history';
import type { Library } from '../../library/db/library';
import type { Log } from '../../log';
import type { Passwords } from '../sources/feeds/passwords';
import type { PipelineCalls } from '../pipeline/calls';
import type { Host } from './host';
import type { Jobs } from './jobs';
import type { Queries } from './queries';
import type { Readers } from './reader';

export interface Context {
  library: Library;
  history: History;
  engine: Engine;
  jobs: Jobs;
  pipeline: PipelineCalls;
  queries: Queries;
  readers: Readers;
  passwords: Passwords;
  host: Host;
  log: Log;
  announce(event: ServiceEvent): void;
  /** Tells the window that what it shows is out of date. */
  changed(topic?: Topic): void;
}
