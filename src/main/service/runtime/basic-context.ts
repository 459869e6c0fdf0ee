import type { ServiceEvent, Topic } from '../../../shared/contract';
import type { Engine } from '../../engine';
import type { Library } from '../../library/db/library';
import type { Host } from './host';
import type { Jobs } from './jobs';

/** The part of the context that the pipeline's stages may use, since the rest depends on them. */
export interface BasicContext {
  library: Library;
  engine: Engine;
  jobs: Jobs;
  host: Host;
  announce(event: ServiceEvent): void;
  /** Tells the window that what it shows is out of date. */
  changed(topic?: Topic): void;
}
