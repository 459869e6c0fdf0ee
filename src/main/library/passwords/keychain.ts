import { fork } from 'node:child_process';
import pLimit from 'p-limit';
import type { MessageCode } from '../../../shared/messages';
import { Problem, messageOf } from '../../../shared/problem';
import { connect, processChannel, proxyOf, type Remote } from '../../../shared/rpc';
import type { KeychainApi } from './keychain-process';

/** Its calls fail with `keychainAbsent`, `keychainLocked` or `cancelled`. */
export interface Keychain {
  api: KeychainApi;
  close(): void;
}

type Calls = Record<string, (...args: unknown[]) => Promise<unknown>>;

function startProcess(entry: string) {
  const child = fork(entry, [], { execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  const { remote, close } = connect<Remote<Calls>>({}, processChannel(child));
  function stop(code: MessageCode): void {
    close({ code });
    child.kill('SIGKILL');
  }
  child.on('error', () => stop('keychainLocked')).on('exit', () => stop('keychainLocked'));
  return { remote, stop };
}

/** One call at a time, in a process that lasts while any wait. After a failure those fail too, so the analyst is asked to unlock only once. */
export function systemKeychain(entry: string, timeoutSeconds: number): Keychain {
  const inTurn = pLimit(1);
  let running: ReturnType<typeof startProcess> | undefined;
  let openCalls = 0;

  async function ask({ remote, stop }: NonNullable<typeof running>, name: string, args: unknown[]): Promise<unknown> {
    const timer = setTimeout(() => stop('keychainLocked'), timeoutSeconds * 1000);
    try {
      return await remote[name]!(...args);
    } catch (error) {
      const { code } = messageOf(error);
      const reason = code === 'unexpected' ? 'keychainLocked' : code;
      stop(reason);
      throw new Problem(reason);
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    api: proxyOf<KeychainApi>(async (name, args) => {
      if (process.env.TAGWIRE_KEYCHAIN === 'off') throw new Problem('keychainAbsent');
      const own = (running ??= startProcess(entry));
      openCalls++;
      try {
        return await inTurn(() => ask(own, name, args));
      } finally {
        if (--openCalls === 0) {
          own.stop('cancelled');
          running = undefined;
        }
      }
    }),
    close: () => running?.stop('cancelled'),
  };
}
