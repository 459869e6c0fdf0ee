import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getProxyForUrl } from 'proxy-from-env';
import type { Api, ServiceEvent } from '../../shared/contract';
import { rescueCalls } from '../../shared/contract/upkeep';
import { Problem, causeOf, messageOf } from '../../shared/problem';
import { proxyOf } from '../../shared/rpc';
import { serve } from '../../shared/serve';
import { listBackups } from '../library/upkeep/backup-files';
import { explainFault } from '../library/db/damage';
import { Library } from '../library/db/library';
import { rewindVisit } from '../library/triage/visits';
import { restoreBackup } from '../library/upkeep/restore';
import { DATA_FOLDER, OWN_LIBRARY } from '../data-folders';
import { log } from '../log';
import { systemKeychain } from '../library/passwords/keychain';
import { ATTENDED_CALLS } from './runtime/attended';
import type { Host } from './runtime/host';
import { openLibrary } from './open-library';
import { printWithElectron } from './reports/print-process';

const TIMEOUT_SECONDS = 30;
/** npm 12 does not build it, and a build fits only one major version of Node. */
const SQLITE_MISSING = /Could not locate the bindings file|NODE_MODULE_VERSION/;

export interface ServiceOptions extends Partial<Host> {
  /** The library's folder. By default, `TAGWIRE_LIBRARY` or else the app's own. */
  folder?: string;
  /** For a library that was opened before, and may be on a drive that is not there now. */
  mustExist?: boolean;
  programFolder: string;
  /** Refreshes feeds and watched folders, and makes backups, for as long as it is open. */
  scheduled?: boolean;
  onEvent?(event: ServiceEvent): void;
}

export interface Service {
  api: Api;
  cancelAll(): void;
  close(): Promise<void>;
}

/** A backup of an earlier format may hold passwords, which opening moves out. If that fails, so does the next call. */
function prepareRestored(folder: string): void {
  try {
    const library = Library.open(folder);
    try {
      rewindVisit(library);
    } finally {
      library.close();
    }
  } catch (error) {
    log.failure('restored library not opened', error);
  }
}

/** The library is opened by the first call that needs it, so one that cannot be opened can still be restored. */
export function openService({ folder: named, mustExist, scheduled, onEvent, ...given }: ServiceOptions): Service {
  const { programFolder } = given;
  const folder = resolve(named ?? (process.env.TAGWIRE_LIBRARY || OWN_LIBRARY));
  const host: Host = {
    starterFolder: join(programFolder, '../../resources/models'),
    encoderFolder: process.env.TAGWIRE_ENCODERS || join(DATA_FOLDER, 'encoders'),
    hub: (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, ''),
    proxyFor: getProxyForUrl,
    printPdf: (htmlFile, pdfFile) => printWithElectron(programFolder, htmlFile, pdfFile),
    openKeychain: () => systemKeychain(join(programFolder, 'keychain.js'), host.timeoutSeconds),
    timeoutSeconds: TIMEOUT_SECONDS,
    ...given,
  };

  let open: ReturnType<typeof openLibrary> | undefined;
  /** Calls wait while the library is being closed or restored. */
  let pause: Promise<unknown> | undefined;
  function whileClosed<T>(work: () => T): Promise<T> {
    const closing = open?.close();
    open = undefined;
    const result = Promise.all([pause, closing]).then(work);
    const own: Promise<unknown> = result.catch(() => {}).then(() => pause === own && (pause = undefined));
    pause = own;
    return result;
  }

  function announce(event: ServiceEvent): void {
    if (event.type === 'notice') log.message('notice', event.message);
    onEvent?.(event);
    // Nothing more is written to a library that is known to be damaged.
    if (event.type === 'notice' && event.message.code === 'libraryDamaged') void whileClosed(() => {});
  }

  const rescue = serve(rescueCalls, {
    backups: () => listBackups(folder),
    restoreBackup: ({ name }) =>
      whileClosed(() => {
        const restored = restoreBackup(folder, name);
        prepareRestored(folder);
        return restored;
      }),
  });

  async function call(name: string, input: unknown): Promise<unknown> {
    if (Object.hasOwn(rescue, name)) return rescue[name as keyof typeof rescue](input as never);
    while (pause) await pause;
    if (!open && mustExist && !existsSync(folder)) throw new Problem('libraryMissing', { folder });
    const { api, attend } = (open ??= openLibrary(folder, host, announce, scheduled));
    if (ATTENDED_CALLS.has(name)) attend();
    return api[name as keyof typeof api](input as never);
  }

  return {
    api: proxyOf<Api>((name, [input]) =>
      call(name, input).catch((error: unknown) => {
        const explained = SQLITE_MISSING.test(causeOf(error))
          ? new Problem('sqliteMissing')
          : explainFault(folder, error);
        log.failure('call failed', explained, { call: name });
        if (open && messageOf(explained).code === 'libraryDamaged')
          announce({ type: 'notice', message: messageOf(explained) });
        throw explained;
      }),
    ),
    cancelAll: () => open?.cancelAll(),
    close: () => whileClosed(() => {}),
  };
}
