import type { Backlog } from '../../../shared/contract';
import type { StageName } from '../../library/pipeline/triggers';
import type { JobControl } from '../runtime/jobs';

/** What a caller waits for. */
export interface Wanted {
  /** The articles from this key on. By default, all of them. */
  from?: number;
  /** The stages whose sweeps must have passed those articles too. */
  sweeps?: readonly StageName[];
}

/** The pipeline as the rest of the service sees it. */
export interface PipelineCalls {
  /** Makes a change, and sees to what follows from it. */
  after<T>(change: () => T): Promise<Awaited<T>>;
  /** Starts on whatever is due. */
  wake(): void;
  /** Ends when the work is done, whichever process does it. A stage's failure is thrown, and a cancel pauses the work. */
  finish(wanted: Wanted, control: JobControl): Promise<void>;
  /** `oldest` gives the lowest key that the report could hold. */
  finishBeforeReport(oldest: () => Promise<number>, control: JobControl): Promise<void>;
  /** For a command that reads what a stage works out, which an upgrade or a kill may have left undone. The app does not wait. */
  catchUp(stage: StageName): Promise<void>;
  backlog(): Promise<Backlog>;
  setPaused(paused: boolean): void;
}
