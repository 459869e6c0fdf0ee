import type { Diagnosis, KindDescription, Settings } from '../../shared/models';
import { proxyOf, type Remote } from '../../shared/rpc';
import type { EngineApi } from './process/api';
import { forkEngine } from './process/child';
import { superviseTraining, type Supervision } from './process/supervise';
import { WarmEngine } from './process/warm-engine';
import type { TrainRequest } from './train';

export { placesAmong } from './base';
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
  private readonly warm: WarmEngine;
  private kinds: KindDescription[] | undefined;

  /** `entry` is the built engine process. */
  constructor(
    private readonly entry: string,
    onRestart?: () => void,
  ) {
    this.warm = new WarmEngine(entry, onRestart);
  }

  train(request: TrainRequest, supervision: Omit<Supervision, 'entry'>) {
    return superviseTraining(request, { ...supervision, entry: this.entry });
  }

  /** Starts the process for tagging, so that it is ready when it is first needed. */
  warmUp(): void {
    this.warm.call(async () => {}).catch(() => {});
  }

  diagnose(timeAgain: boolean): Promise<Diagnosis> {
    return this.warm.diagnose(timeAgain);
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

  readonly models = proxyOf<ModelCalls>((name, args) =>
    this.warm.call((api) => (api[name as keyof ModelCalls] as (...given: unknown[]) => Promise<unknown>)(...args)),
  );

  close(): void {
    this.warm.close();
  }
}
