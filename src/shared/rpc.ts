import { createBirpc, type ChannelOptions } from 'birpc';
import type { Message } from './messages';
import { Problem, toOutcome, unwrap, type Outcome } from './problem';

type Functions<T> = { [Name in keyof T]: (...args: never[]) => unknown };

export type Remote<T extends Functions<T>> = {
  [Name in keyof T]: (...args: Parameters<T[Name]>) => Promise<Awaited<ReturnType<T[Name]>>>;
};

export type Channel = Pick<ChannelOptions, 'post' | 'on'>;

/** An object whose every method goes through one function. */
export const proxyOf = <T>(call: (name: string, args: unknown[]) => Promise<unknown>) =>
  new Proxy(
    {},
    { get: (_, name: string) => (name === 'then' ? undefined : (...args: unknown[]) => call(name, args)) },
  ) as T;

/** Two-way calls between processes, with no time limit, in which a `Problem` arrives whole. */
export function connect<Theirs extends Functions<Theirs>>(ours: object, channel: Channel) {
  const local = {
    call: (name: string, args: unknown[]): Promise<Outcome<unknown>> =>
      toOutcome(() => (ours as Record<string, (...args: unknown[]) => unknown>)[name]!(...args)),
  };
  const rpc = createBirpc<typeof local, typeof local>(local, { ...channel, timeout: -1 });
  let closedBy: Problem | undefined;
  return {
    remote: proxyOf<Remote<Theirs>>(async (name, args) => {
      if (closedBy) throw closedBy;
      return unwrap(await rpc.call(name, args));
    }),
    /** Fails every open and later call with this reason. */
    close(reason: Message): void {
      closedBy ??= new Problem(reason.code, reason.values);
      void rpc.$rejectPendingCalls(({ reject }) => reject(closedBy));
    },
  };
}

/** The channel of a forked process, from either end. A failed send shows as the other end's exit. */
export const processChannel = (end: {
  send?(message: never, callback: () => void): unknown;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}): Channel => ({
  post: (message: unknown) => void end.send?.(message as never, () => {}),
  on: (listener) => void end.on('message', listener),
});

/** The channel of a worker thread, from either end. */
export const threadChannel = (end: {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}): Channel => ({
  post: (message: unknown) => end.postMessage(message),
  on: (listener) => void end.on('message', listener),
});
