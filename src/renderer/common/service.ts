import { MutationCache, QueryCache, QueryClient, keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Bridge, WindowApi } from '../../shared/bridge';
import type { Job, Topic } from '../../shared/contract';
import { unwrap } from '../../shared/problem';
import { proxyOf } from '../../shared/rpc';
import { translateMessage } from '../locales';
import { dismissOld, notify, notifyFailure } from './notices';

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
const LASTING: unknown[] = ['doctor', 'modelKinds', 'jobs', 'preferences'] satisfies Name[];
/** These hold for as long as they are shown, and are asked afresh the next time. */
const SNAPSHOTS: unknown[] = [
  'suspects',
  'eventStory',
  'proposeCompany',
  'lesson',
  'evidence',
  'influences',
  'previewFile',
  'picture',
  'estimate',
  'estimateEncoders',
] satisfies Name[];

function report(error: Error, { meta }: { meta?: Record<string, unknown> }): void {
  if (!meta?.quiet) notifyFailure(error);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: report }),
  mutationCache: new MutationCache({
    onMutate: dismissOld,
    onError: (error, _input, _result, mutation) => report(error, mutation),
  }),
  // Calls never touch the network, so they must go on when it is down.
  defaultOptions: {
    queries: { retry: false, staleTime: Infinity, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

const COUNTS: unknown[] = ['offeredNames', 'tallies', 'counts', 'trends', 'discoverCompanies'] satisfies Name[];
/** Counts go through the whole library, so a burst of changes asks for them once. */
const COUNTS_AFTER_MS = 150;
let recount: ReturnType<typeof setTimeout> | undefined;

const invalidate = (isStale: (name: unknown) => boolean) =>
  void queryClient.invalidateQueries({ predicate: ({ queryKey: [name] }) => isStale(name) });

/** The calls whose answers depend on what background work changes. */
const BY_TOPIC: Record<Topic, unknown[]> = {
  // prettier-ignore
  articles: [
    'overview', 'backlog', 'feeds', 'search', 'stories', 'rows', 'countNewRows', 'events', 'eventRows', 'eventFlashes', 'eventUpdates', 'priorityReasons', 
    'mentions', 'companyViews', 'today', 'timeline', 'trends', 'noteMarks', 'note',    'articles', 'details', 'tallies', 'counts', 'tagUse', 'previewReport',
  ] satisfies Name[],
  learning: ['overview', 'models', 'estimateQuality', 'quality', 'tagQuality'] satisfies Name[],
  feeds: ['feeds'] satisfies Name[],
  backlog: ['backlog'] satisfies Name[],
};

export function refresh(topic?: Topic): void {
  const isStale = (name: unknown) =>
    topic ? BY_TOPIC[topic].includes(name) : ![...LASTING, ...SNAPSHOTS].includes(name);
  invalidate((name) => isStale(name) && !COUNTS.includes(name));
  if (COUNTS.some(isStale))
    recount ??= setTimeout(() => {
      recount = undefined;
      invalidate((name) => COUNTS.includes(name));
    }, COUNTS_AFTER_MS);
}

window.tagwire.listen((event) => {
  if (event.type === 'jobs') queryClient.setQueryData(['jobs', {}], event.jobs);
  if (event.type === 'notice') notify('error', translateMessage(event.message));
  if (event.type === 'changed') refresh(event.topic);
  if (event.type === 'notice') refresh();
});
// Periods such as today move on while the window is in the background.
window.addEventListener('focus', () => refresh());

const turns = new Map<string, LimitFunction>();

/** Starts some work when the last in its line has ended. */
export function inTurn<T>(line: string, work: () => Promise<T>): Promise<T> {
  if (!turns.has(line)) turns.set(line, pLimit(1));
  return turns.get(line)!(work);
}

/** A call's result, kept up to date. The last one stays while the next loads, unless `fresh`. `quiet` leaves a failure to the caller. */
export const useCall = <N extends Name>(name: N, input: Input<N> | null, { quiet = false, fresh = false } = {}) =>
  useQuery({
    queryKey: [name, input],
    // A call that is out of date by its turn is never made, so quick keys build up no backlog.
    queryFn: ({ signal }) =>
      inTurn(name, () => {
        signal.throwIfAborted();
        return api[name](input as never) as Promise<Result<N>>;
      }),
    enabled: input !== null,
    meta: { quiet },
    ...(SNAPSHOTS.includes(name) && { gcTime: 0 }),
    ...(!fresh && input !== null && { placeholderData: keepPreviousData }),
  });

/** Starts some work on demand, and shows its failure as a notice. */
export const useAction = <Argument = void>(work: (argument: Argument) => Promise<unknown>) =>
  useMutation({ mutationFn: work }).mutate;

export const useJob = (kind: Job['kind']) => useCall('jobs', {}).data?.find((job) => job.kind === kind);

export const setPreferences = async (change: Input<'preferences'>) =>
  void queryClient.setQueryData(['preferences', {}], await api.preferences(change));
