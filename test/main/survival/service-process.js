import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { connect, processChannel } from '../../../src/shared/rpc';
import { PROGRAM_FOLDER } from '../../support/workspace';

/** The service as the app starts it, with its background work. */
export function startService(folder) {
  const child = fork(join(PROGRAM_FOLDER, 'service.js'), [folder], { execArgv: [], serialization: 'json' });
  const { remote, close } = connect({ event() {} }, processChannel(child));
  const ended = once(child, 'exit').then(() => close({ code: 'serviceStopped' }));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { api: remote, child, ended };
}
