import { proxyOf, type Remote } from '../../../shared/rpc';
import type { ModelCalls } from '../../engine';
import type { QueryApi } from './query-thread';
import { startThread, type Thread } from './thread';

/** The analyst waits for searches, and the others take long, so each kind has a thread to itself. The rest share one. */
const LANES: Partial<Record<keyof QueryApi, string>> = {
  search: 'search',
  stories: 'search',
  events: 'search',
  priorityReasons: 'search',
  timeline: 'search',
  today: 'search',
  rows: 'search',
  explainQuery: 'search',
  mentions: 'search',
  prepareEvents: 'search',
  prepareDraft: 'search',
  renderNote: 'exports',
  tallies: 'counts',
  counts: 'counts',
  refreshBlocks: 'counts',
  lessonState: 'learning',
  lessonData: 'learning',
  decisionsSince: 'learning',
  computeStage: 'pipeline',
  countSuggested: 'pipeline',
  countUnsettled: 'pipeline',
  checkpoint: 'checkpoints',
  checkLibrary: 'upkeep',
  backUp: 'upkeep',
  oldestCandidate: 'exports',
  renderBriefing: 'exports',
  writeDataFile: 'exports',
};

/** These threads stay. The others end when idle, and give back their memory. */
const KEPT_LANES = ['search', 'counts', 'reads'];
const IDLE_MS = 20_000;

interface Lane {
  thread: Thread<QueryApi>;
  openCalls: number;
  idleTimer?: NodeJS.Timeout;
}

/** Reads that can take seconds, on threads with their own connections, so that the analyst's next key is not kept waiting. */
export class Queries {
  private readonly lanes = new Map<string, Lane>();

  readonly ask = proxyOf<Remote<QueryApi>>(async (name, args) => {
    const laneName = LANES[name as keyof QueryApi] ?? 'reads';
    const lane = this.laneFor(laneName);
    const { remote, stop } = lane.thread;
    clearTimeout(lane.idleTimer);
    lane.openCalls++;
    try {
      return await (remote[name as keyof QueryApi] as (...given: unknown[]) => Promise<unknown>)(...args);
    } finally {
      if (--lane.openCalls === 0 && !KEPT_LANES.includes(laneName))
        lane.idleTimer = setTimeout(() => void stop(), IDLE_MS).unref();
    }
  });

  constructor(
    private readonly entry: string,
    private readonly folder: string,
    private readonly models: ModelCalls,
  ) {}

  private laneFor(name: string): Lane {
    const running = this.lanes.get(name);
    if (running?.thread.alive) return running;
    const { entry, folder, models } = this;
    const thread = startThread<QueryApi>(entry, {
      calls: models,
      workerData: { folder, lane: name },
      failure: 'unexpected',
    });
    const lane = { thread, openCalls: 0 };
    this.lanes.set(name, lane);
    return lane;
  }

  async close(): Promise<void> {
    for (const { thread } of this.lanes.values()) await thread.stop();
  }
}
