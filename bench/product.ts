// The built product, as the benchmarks drive it.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import type { Bridge, WindowApi } from '../src/shared/bridge';
import { unwrap } from '../src/shared/problem';
import { proxyOf } from '../src/shared/rpc';
import { scratchFolder } from './scratch';

export const ROOT = join(import.meta.dirname, '..', '..');
export const PROGRAM_FOLDER = join(ROOT, 'out', 'main');

const REPORT_MEMORY = `data:text/javascript,import{writeSync}from"node:fs";import{isMainThread}from"node:worker_threads";
  process.on("exit",()=>isMainThread&&writeSync(3,String(process.resourceUsage().maxRSS)))`;

/** Node's arguments for the command line of a built checkout. It writes its peak memory, in KB, to its fourth stream. */
export const tagwireArguments = (library: string, args: string[], root = ROOT) => [
  '--import',
  REPORT_MEMORY,
  join(root, 'out', 'main', 'cli.js'),
  ...args,
  '--library',
  library,
  '--json',
];

export function runTagwire(library: string, args: string[]) {
  const began = performance.now();
  const { status, output } = spawnSync(process.execPath, tagwireArguments(library, args), {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  if (status !== 0) throw new Error(`tagwire ${args[0]} failed.`);
  return {
    result: JSON.parse(output[1]!) as unknown,
    seconds: (performance.now() - began) / 1000,
    peakMegabytes: Number(output[3]) / 1024,
  };
}

export interface OpenApp {
  app: ElectronApplication;
  page: Page;
  api: WindowApi;
}

export async function withApp<T>(library: string, work: (open: OpenApp) => Promise<T>): Promise<T> {
  const app = await _electron.launch({
    args: [ROOT, `--user-data-dir=${scratchFolder()}`, '--lang=en-US'],
    env: { ...process.env, TAGWIRE_LIBRARY: library, TAGWIRE_NODE: process.execPath },
  });
  try {
    const page = await app.firstWindow();
    page.setDefaultTimeout(300_000);
    await page.getByRole('navigation').waitFor();
    const api = proxyOf<WindowApi>(async (name, [input]) =>
      unwrap(
        await page.evaluate((call) => (window as unknown as { tagwire: Bridge }).tagwire.call(call.name, call.input), {
          name,
          input,
        }),
      ),
    );
    return await work({ app, page, api });
  } finally {
    await app.close();
  }
}
