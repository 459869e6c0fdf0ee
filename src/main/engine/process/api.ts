import type { Dataset, Text } from '../../../shared/examples';
import type { BackendName, Device, KindDescription, Metrics, Progress, Settings } from '../../../shared/models';
import type { Tagging } from '../tagger';
import type { Trained, TrainRequest } from '../train';

/** What an engine process does for its parent. */
export interface EngineApi {
  /** Starts a backend and checks its arithmetic. A process runs at most one. */
  start(backend: BackendName): Promise<Device>;
  describeKinds(): Promise<KindDescription[]>;
  resolveSettings(kind: string, chosen: Settings): Promise<Settings>;
  train(request: TrainRequest): Promise<Trained>;
  /** Makes a model the one that `tag` and `evaluate` use, and returns its labels. */
  load(file: string): Promise<string[]>;
  tag(texts: Text[]): Promise<Tagging[]>;
  evaluate(data: Pick<Dataset, 'testLabels' | 'test'>, tailBelow?: number): Promise<Metrics>;
}

export interface EngineEvents {
  progress(progress: Progress): void;
}
