import type { Diagnosis, KindDescription } from '../../shared/models';
import { proxyOf, type Remote } from '../../shared/rpc';
import type { EngineApi } from './process/api';
import { forkEngine } from './process/child';
import { startFastest, type Started } from './process/choose-backend';
import { superviseTraining, type Supervision } from './process/supervise';
import type { TrainRequest } from './train';

export { readModel, writeModel, type Manifest } from './model-file';
export { DEFAULT_KIND, kindEntry } from './models/registry';

export type ModelCalls = Pick<Remote<EngineApi>, 'estimate' | 'labels' | 'score' | 'evidence' | 'withoutEdges'>;

/** The engine as the service sees it: one child for each training, and one kept warm for tagging. */
export class Engine {
  private warm: Promise<Started> | undefined;
  private kinds: KindDescription[] | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  /** `entry` is the built engine process. */
  constructor(private readonly entry: string) {}

  train(request: TrainRequest, supervision: Omit<Supervision, 'entry'>) {
    return superviseTraining(request, { ...supervision, entry: this.entry });
  }

  async diagnose(): Promise<Diagnosis> {
    return (await this.warmEngine()).diagnosis;
  }

  async describeKinds(): Promise<KindDescription[]> {
    if (this.kinds) return this.kinds;
    const engine = forkEngine(this.entry);
    return (this.kinds = await engine.api.describeKinds().finally(() => engine.stop()));
  }

  /** The warm child holds one model, so calls take turns. */
  readonly models = proxyOf<ModelCalls>((name, args) => {
    const result = this.queue.then(async () => {
      const { api } = (await this.warmEngine()).engine;
      return (api[name as keyof ModelCalls] as (...given: unknown[]) => Promise<unknown>)(...args);
    });
    this.queue = result.catch(() => {});
    return result;
  });

  close(): void {
    this.closing.abort();
  }

  private warmEngine(): Promise<Started> {
    const start = () => startFastest(this.entry, undefined, this.closing.signal);
    return (this.warm = this.warm?.then((started) => (started.engine.alive ? started : start()), start) ?? start());
  }
}
