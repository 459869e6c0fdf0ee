import { MutationCache, QueryCache, QueryClient, keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import type { Bridge, WindowApi } from '../../shared/bridge';
import type { Job } from '../../shared/contract';
import { unwrap } from '../../shared/problem';
import { proxyOf } from '../../shared/rpc';
import { notifyFailure } from './notices';

declare global {
  interface Window {
    tagwire: Bridge;
  }
}

type Name = keyof WindowApi;
type Input<N extends Name> = Parameters<WindowApi[N]>[0];
type Result<N extends Name> = Awaited<ReturnType<WindowApi[N]>>;

export const api = proxyOf<WindowApi>(async (name, [input]) => unwrap(await window.tagwire.call(name, input)));

/** These do not depend on what the library holds. */
const LASTING: unknown[] = ['doctor', 'modelKinds', 'jobs'] satisfies Name[];

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: notifyFailure }),
  mutationCache: new MutationCache({ onError: notifyFailure }),
  // Calls never touch the network, so they must go on when it is down.
  defaultOptions: {
    queries: { retry: false, staleTime: Infinity, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

const refresh = () =>
  void queryClient.invalidateQueries({ predicate: ({ queryKey }) => !LASTING.includes(queryKey[0]) });

window.tagwire.listen((event) =>
  event.type === 'jobs' ? queryClient.setQueryData(['jobs', {}], event.jobs) : refresh(),
);
// The command line may have changed the library meanwhile.
window.addEventListener('focus', refresh);

export const callOptions = <N extends Name>(name: N, input: Input<N>) => ({
  queryKey: [name, input],
  queryFn: () => api[name](input as never) as Promise<Result<N>>,
});

/** A call's result, kept up to date. The last one stays while the next loads. */
export const useCall = <N extends Name>(name: N, input: Input<N>) =>
  useQuery({ ...callOptions(name, input), placeholderData: keepPreviousData });

/** Starts some work on demand, and shows its failure as a notice. */
export const useAction = <Argument = void>(work: (argument: Argument) => Promise<unknown>) =>
  useMutation({ mutationFn: work }).mutate;

export const useJob = (kind: Job['kind']) => useCall('jobs', {}).data?.find((job) => job.kind === kind);
