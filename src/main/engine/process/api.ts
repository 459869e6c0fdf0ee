import type { EncoderSize, Freezing } from '../../../shared/encoders';
import type { Text } from '../../../shared/examples';
import type { BackendName, Budget, Device, KindDescription, Progress, Settings, Timing } from '../../../shared/models';
import type { SimilarityRequest } from '../encoder/similarity';
import type { Workload } from '../estimate';
import type { Manifest } from '../model-file';
import type { Label } from '../../ml/metrics/measure';
import type { Logits } from '../../ml/examples';
import type { Likeliest, LikeliestRequest } from '../ranker/general/likeliest';
import type { RelearnRequest } from '../relearn';
import type { Tagger } from '../tagger';
import type { Trained, TrainRequest } from '../train';

/** What an engine process does for its parent. */
export interface EngineApi {
  /** Starts a backend and checks its arithmetic. A process runs at most one. */
  start(backend: BackendName): Promise<Device>;
  /** The hardware, driver and library that a backend would use, found without starting it. */
  identify(backend: BackendName): Promise<string>;
  timeSteps(): Promise<Pick<Timing, 'articlesPerSecond' | 'busy'>>;
  describeKinds(): Promise<KindDescription[]>;
  resolveSettings(kind: string, chosen: Settings): Promise<Settings>;
  train(request: TrainRequest): Promise<Trained>;
  estimate(workload: Workload): Promise<Record<Budget, number>>;
  estimateEncoders(workload: Workload, sizes: EncoderSize[]): Promise<Record<Freezing, number>[]>;
  similarities(request: SimilarityRequest): Promise<number[][]>;
  relearn(request: RelearnRequest): Promise<Manifest>;
  validateRelearned(): Promise<void>;
  likeliest(request: LikeliestRequest): Promise<Likeliest>;
  /** Each of these takes a model's file, and keeps that model loaded until another is asked for. */
  labels(file: string): Promise<Label[]>;
  score(file: string, texts: Text[]): Promise<Logits>;
  evidence(file: string, text: Text, label: number): Promise<string[]>;
  withoutEdges(file: string, text: Text, label: number): ReturnType<Tagger['withoutEdges']>;
}

export interface EngineEvents {
  progress(progress: Progress): void;
  quickModel(manifest: Manifest): void;
  /** The training has far to go. It waits for the answer, so that backends can be timed meanwhile. */
  longTraining(): Promise<void>;
}
