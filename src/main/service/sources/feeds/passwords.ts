import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Problem, messageOf } from '../../../../shared/problem';
import type { Library } from '../../../library/db/library';
import { libraryId, storedFeeds } from '../../../library/sources/feeds';
import { proxyAccount } from '../../../library/sources/proxy-account';
import { log } from '../../../log';
import {
  claimPasswords,
  findEntry,
  forgetPassword,
  keychainWork,
  markDeleted,
  markInKeychain,
  markStaysInFile,
  ownerOf,
  savePassword,
  type FeedLogin,
  type Owner,
} from '../../../library/passwords/entries';
import type { Keychain } from '../../../library/passwords/keychain';

/** How long a change or a quit waits for the keychain. What is left by then is done later. */
const PATIENCE_MS = 3000;

/**
 * The passwords of a library's feeds and its proxy. A change is safe in the password file at once, and `syncKeychain` carries it on
 * from there, so a keychain that is locked or hangs loses none and holds nothing up.
 */
export class Passwords {
  private readonly owner: Owner;
  /** By account, so that the keychain is asked for each only once. */
  private readonly known = new Map<string, string>();
  /** By a refresh's signal, so that it does not wait for a locked keychain once for each feed. */
  private readonly refusals = new WeakMap<AbortSignal, unknown>();
  private readonly inTurn = pLimit(1);
  private syncing = Promise.resolve();
  private closed = false;

  constructor(
    library: Library,
    private readonly keychain: Keychain,
  ) {
    this.owner = ownerOf(libraryId(library), library.folder);
    try {
      claimPasswords(
        this.owner,
        [...storedFeeds(library), proxyAccount(library) ?? []].flat().filter(({ user }) => user !== null),
      );
    } catch (error) {
      log.failure('passwords not claimed', error);
    }
    void this.syncKeychain();
  }

  save(feed: FeedLogin, password: string): void {
    savePassword(this.owner, feed, password);
  }

  forget(feed: FeedLogin): void {
    forgetPassword(this.owner, feed);
  }

  async loginOf(feed: FeedLogin, refresh: AbortSignal) {
    const { user } = feed;
    if (user === null) return null;
    const entry = findEntry(this.owner, feed);
    const password =
      entry && (entry.password ?? this.known.get(entry.account) ?? (await this.read(entry.account, refresh)));
    if (password == null) throw new Problem('passwordMissing');
    return { user, password };
  }

  private async read(account: string, refresh: AbortSignal): Promise<string | null> {
    refresh.throwIfAborted();
    if (this.refusals.has(refresh)) throw this.refusals.get(refresh);
    const password = await new Promise<string | null>((resolve, reject) => {
      const cancel = () => reject(refresh.reason as Error);
      refresh.addEventListener('abort', cancel);
      void this.keychain.api
        .get(account)
        .then(resolve, reject)
        .finally(() => refresh.removeEventListener('abort', cancel));
    }).catch((error: unknown) => {
      this.refusals.set(refresh, error);
      throw error;
    });
    if (password !== null) this.known.set(account, password);
    // It may have been locked at the last try.
    void this.syncKeychain();
    return password;
  }

  /** Never fails. */
  async syncKeychain(): Promise<void> {
    this.syncing = this.inTurn(() => this.sync()).catch((error: unknown) => log.failure('keychain not updated', error));
    await this.synced();
  }

  private async sync(): Promise<void> {
    if (this.closed) return;
    const isAbsent = (error: unknown) => messageOf(error).code === 'keychainAbsent';
    const { waiting } = keychainWork();
    const stores = [...waiting].map(async ([account, password]) => {
      const taken = await this.keychain.api
        .set(account, password)
        .catch((error: unknown) => (isAbsent(error) ? false : Promise.reject(error as Error)));
      // One that was saved with no keychain stays, since a script may run where none can be reached.
      (taken ? markInKeychain : markStaysInFile)(account);
      log.info('password stored', { inKeychain: taken });
    });
    await Promise.all(stores);
    if (this.closed) return;
    await Promise.all(
      keychainWork().discarded.map((account) => this.keychain.api.delete(account).then(() => markDeleted(account))),
    );
  }

  private synced(): Promise<void> {
    return Promise.race([this.syncing, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
  }

  async close(): Promise<void> {
    await this.synced();
    this.closed = true;
    this.keychain.close();
  }
}
