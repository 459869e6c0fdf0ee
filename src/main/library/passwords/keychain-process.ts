// The entry of a process that speaks to the system's keychain. A call to one that hangs can be ended only with its process.
import { Problem, causeOf } from '../../../shared/problem';
import { connect, processChannel } from '../../../shared/rpc';

const SERVICE = 'Tagwire feed';

async function entryFor(account: string) {
  try {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to choose, it would fall back to the kernel's keyring, which a restart empties.
    return new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } });
  } catch (error) {
    // One that is slow to answer is there all the same.
    throw new Problem(/Did not receive a reply|timed out/i.test(causeOf(error)) ? 'keychainLocked' : 'keychainAbsent');
  }
}

const api = {
  get: async (account: string) => (await (await entryFor(account)).getPassword()) ?? null,
  /** False if the keychain takes no such password. */
  set: async (account: string, password: string) =>
    (await entryFor(account)).setPassword(password).then(
      () => true,
      (error: NodeJS.ErrnoException) =>
        ['TooLong', 'Invalid'].includes(error.code ?? '') ? false : Promise.reject(error),
    ),
  delete: async (account: string) => (await entryFor(account)).deleteCredential(),
};

export type KeychainApi = typeof api;

connect(api, processChannel(process));
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
