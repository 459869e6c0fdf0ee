import type { Job } from '../../../shared/contract';
import type { Message } from '../../../shared/messages';
import { log } from '../../log';
import type { Fields } from '../../log/safe-values';
import { Jobs, type JobControl } from './jobs';

const countsIn = (result: object): Fields =>
  Object.fromEntries(Object.entries(result).filter(([, value]) => typeof value === 'number'));

/** Records each job's start and end, with the counts and the notes of its result. */
export class LoggedJobs extends Jobs {
  override run<T>(start: Job, work: (control: JobControl) => Promise<T>): Promise<T> {
    const { kind } = start;
    return super.run(start, async (control) => {
      const began = Date.now();
      log.info('job started', { kind });
      try {
        const result = await work(control);
        const outcome = (result?.constructor === Object ? result : {}) as { notes?: Message[] };
        for (const note of outcome.notes ?? []) log.message('job noted', note, { kind });
        log.info('job ended', { kind, ms: Date.now() - began, ...countsIn(outcome) });
        return result;
      } catch (error) {
        log.failure('job stopped', error, { kind, ms: Date.now() - began });
        throw error;
      }
    });
  }
}
