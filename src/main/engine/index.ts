import pLimit from 'p-limit';
import type { Diagnosis, KindDescription, Settings } from '../../shared/models';
import { messageOf } from '../../shared/problem';
import { proxyOf, type Remote } from '../../shared/rpc';
import type { EngineApi } from './process/api';
import { forkEngine } from './process/child';
import { startFastest, type Started } from './process/choose-backend';
import { superviseTraining, type Supervision } from './process/supervise';
import type { TrainRequest } from './train';

export { readEncoderSize } from './encoder/folder';
export { readModel, sharedForm, writeModel, type Manifest } from './model-file';
export { BASELINE_KIND, DEFAULT_KIND, kindEntry, learnsFromNames } from './kinds/registry';
export type { TrainRequest } from './train';

export type ModelCalls = Pick<
  Remote<EngineApi>,
  | 'estimate'
  | 'estimateEncoders'
  | 'similarities'
  | 'relearn'
  | 'validateRelearned'
  | 'likeliest'
  | 'labels'
  | 'score'
  | 'evidence'
  | 'withoutEdges'
>;

/** The engine as the service sees it: one child for each training, and one kept warm for tagging. */
export class Engine {
  private warm: Promise<Started> | undefined;
  private kinds: KindDescription[] | undefined;
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();

  /** `entry` is the built engine process. */
  constructor(
    private readonly entry: string,
    private readonly onRestart?: () => void,
  ) {}

  train(request: TrainRequest, supervision: Omit<Supervision, 'entry'>) {
    return superviseTraining(request, { ...supervision, entry: this.entry });
  }

  async diagnose(): Promise<Diagnosis> {
    return (await this.warmEngine()).diagnosis;
  }

  async describeKinds(): Promise<KindDescription[]> {
    if (this.kinds) return this.kinds;
    return (this.kinds = await this.askOnce((api) => api.describeKinds()));
  }

  /** Fails on the first setting that its kind cannot take. */
  resolveSettings(variants: { kind: string; settings: Settings }[]): Promise<Settings[]> {
    return this.askOnce((api) =>
      Promise.all(variants.map(({ kind, settings }) => api.resolveSettings(kind, settings))),
    );
  }

  private askOnce<T>(ask: (api: Remote<EngineApi>) => Promise<T>): Promise<T> {
    const engine = forkEngine(this.entry);
    return ask(engine.api).finally(() => engine.stop());
  }

  /** The warm child holds one model, so calls take turns. */
  readonly models = proxyOf<ModelCalls>((name, args) => {
    const ask = async () => {
      const { api } = (await this.warmEngine()).engine;
      return (api[name as keyof ModelCalls] as (...given: unknown[]) => Promise<unknown>)(...args);
    };
    return this.inTurn(() =>
      ask().catch((error: unknown) => {
        if (messageOf(error).code !== 'engineCrashed') throw error;
        this.onRestart?.();
        return ask();
      }),
    );
  });

  close(): void {
    this.closing.abort();
  }

  private warmEngine(): Promise<Started> {
    const start = () => startFastest(this.entry, undefined, this.closing.signal);
    return (this.warm = this.warm?.then((started) => (started.engine.alive ? started : start()), start) ?? start());
  }
}
