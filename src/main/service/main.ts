// The entry of the service process that the app starts. Its arguments are the library's folder, and perhaps `existing`.
import { getProxyForUrl } from 'proxy-from-env';
import type { AppCalls } from '../../shared/bridge';
import { connect, processChannel } from '../../shared/rpc';
import { logProcess } from '../log';
import { openService, type Service } from './index';

const [folder, existing] = process.argv.slice(2);

logProcess('service');

const service: Service = openService({
  folder,
  mustExist: existing !== undefined,
  programFolder: import.meta.dirname,
  scheduled: true,
  onEvent: (event) => void parent.event(event),
  proxyFor: (url) => getProxyForUrl(url) || parent.proxyFor(url),
  viaChromium: (exchange) => parent.viaChromium(exchange),
  printPdf: (htmlFile, pdfFile) => parent.printPdf(htmlFile, pdfFile),
});

const parent = connect<AppCalls>(service.api, processChannel(process)).remote;

// A shutdown of the system is a quit, and no crash.
for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP'])
  process.once(event, () => void service.close().finally(() => process.exit()));
