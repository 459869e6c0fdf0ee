// The entry of the service process that the app starts.
import { setTimeout } from 'node:timers/promises';
import { getProxyForUrl } from 'proxy-from-env';
import type { AppCalls } from '../../shared/bridge';
import { connect, processChannel, proxyOf } from '../../shared/rpc';
import { openService, type Service } from './index';

const MOST_MS_TO_UNDO = 10_000;

let service: Service | undefined;

// Opened on the first call, so that a library which cannot be opened is that call's error.
const api = proxyOf<object>(async (name, [input]) => {
  service ??= openService({
    programFolder: import.meta.dirname,
    scheduled: true,
    onEvent: (event) => void parent.event(event),
    proxyFor: (url) => getProxyForUrl(url) || parent.proxyFor(url),
    printPdf: parent.printPdf,
  });
  return service.api[name as keyof Service['api']](input as never);
});

const parent = connect<AppCalls>(api, processChannel(process)).remote;

async function end(): Promise<void> {
  service?.cancelAll();
  const deadline = Date.now() + MOST_MS_TO_UNDO;
  while ((await service?.api.jobs({}))?.length && Date.now() < deadline) await setTimeout(20);
  await service?.close();
  process.exit();
}

process.on('disconnect', () => void end());
