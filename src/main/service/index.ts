import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { JOB_KINDS, contract, type Api, type ServiceEvent } from '../../shared/contract';
import { serve } from '../../shared/serve';
import { Engine } from '../engine';
import { Library } from '../library/library';
import { timeZoneOf } from '../library/settings';
import { handlers } from './handlers';
import { Jobs } from './jobs';

export interface ServiceOptions {
  /** The library's folder. By default, `TAGWIRE_LIBRARY` or else the app's own. */
  folder?: string;
  /** The folder that holds the built entries. */
  programFolder: string;
  onEvent?(event: ServiceEvent): void;
}

export interface Service {
  api: Api;
  cancelAll(): void;
  close(): void;
}

const defaultFolder = () => process.env.TAGWIRE_LIBRARY || join(envPaths('Tagwire', { suffix: '' }).data, 'library');

/** Opens the library, creating it if there is none. */
export function openService({ folder, programFolder, onEvent }: ServiceOptions): Service {
  const library = Library.open(resolve(folder ?? defaultFolder()));
  timeZoneOf(library);
  const engine = new Engine(join(programFolder, 'engine.js'));
  const jobs = new Jobs((list) => onEvent?.({ type: 'jobs', jobs: list }));
  const changed = () => onEvent?.({ type: 'changed' });
  const cancelAll = () => JOB_KINDS.forEach((kind) => jobs.cancel(kind));
  return {
    api: serve(contract, handlers({ library, engine, jobs, changed, readerEntry: join(programFolder, 'reader.js') })),
    cancelAll,
    close() {
      cancelAll();
      engine.close();
      library.close();
    },
  };
}
