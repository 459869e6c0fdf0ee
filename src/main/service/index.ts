import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { getProxyForUrl } from 'proxy-from-env';
import { JOB_KINDS, contract, type Api, type ServiceEvent } from '../../shared/contract';
import { serve } from '../../shared/serve';
import { Engine } from '../engine';
import { History } from '../library/history';
import { Library } from '../library/library';
import { timeZoneOf } from '../library/settings';
import type { Context } from './context';
import type { Host } from './host';
import { handlers } from './handlers';
import { Jobs } from './jobs';
import { printWithElectron } from './print-process';
import { Queries } from './queries';
import { Readers } from './reader';
import { keepFresh } from './schedule';

const TIMEOUT_SECONDS = 30;

export interface ServiceOptions extends Partial<Host> {
  /** The library's folder. By default, `TAGWIRE_LIBRARY` or else the app's own. */
  folder?: string;
  programFolder: string;
  /** Refreshes feeds and watched folders for as long as it is open. */
  scheduled?: boolean;
  onEvent?(event: ServiceEvent): void;
}

export interface Service {
  api: Api;
  cancelAll(): void;
  close(): Promise<void>;
}

const defaultFolder = () => process.env.TAGWIRE_LIBRARY || join(envPaths('Tagwire', { suffix: '' }).data, 'library');

/** Opens the library, creating it if there is none. */
export function openService({ folder, scheduled, onEvent, ...given }: ServiceOptions): Service {
  const { programFolder } = given;
  const library = Library.open(resolve(folder ?? defaultFolder()));
  timeZoneOf(library);
  const announce = (event: ServiceEvent) => onEvent?.(event);
  const engine = new Engine(join(programFolder, 'engine.js'));
  const jobs = new Jobs((list) => announce({ type: 'jobs', jobs: list }));
  const queries = new Queries(join(programFolder, 'queries.js'), library.folder, engine.models);
  const host: Host = {
    starterFolder: join(programFolder, '../../resources/models'),
    proxyFor: getProxyForUrl,
    printPdf: (htmlFile, pdfFile) => printWithElectron(programFolder, htmlFile, pdfFile),
    timeoutSeconds: TIMEOUT_SECONDS,
    ...given,
  };
  const readers = new Readers(host);
  const context: Context = {
    readers,
    library,
    history: new History(library),
    engine,
    jobs,
    queries,
    host,
    announce,
    changed: () => announce({ type: 'changed' }),
  };

  const stopping = new AbortController();
  if (scheduled) keepFresh(context, stopping.signal);
  function cancelAll() {
    stopping.abort();
    for (const kind of JOB_KINDS) jobs.cancel(kind);
  }
  return {
    api: serve(contract, handlers(context)),
    cancelAll,
    async close() {
      cancelAll();
      engine.close();
      readers.close();
      await queries.close();
      library.close();
    },
  };
}
