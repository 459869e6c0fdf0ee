import * as tf from '@tensorflow/tfjs';
import type { Random } from '../../../shared/random';
import { filled } from '../layers/initial-weights';
import type { Network, NetworkSettings, Weights } from '../models/network';
import { adam, correctedRate, sparseAdam, type AdamSlot } from '../ops/adam';
import { gatherRows, lookup } from '../ops/lookup';
import type { TrainingBatch } from './batches';
import { DropoutMasks } from './dropout';
import { mapValues, toArrays, toTensors, type Arrays } from './tensors';

const AVERAGE_EVERY = 8;

export interface LearnerState extends Record<keyof AdamSlot | 'averaged', Arrays> {
  steps: number;
}

export function freshState(weights: Arrays): LearnerState {
  const zeros = mapValues(weights, ({ shape }) => filled(shape));
  return { steps: 0, value: weights, mean: zeros, variance: zeros, averaged: weights };
}

/** A network's weights on the device, and the step that improves them. No step waits for a result. */
export class Learner<S extends NetworkSettings> {
  private readonly slots: Record<string, AdamSlot>;
  private readonly masks: DropoutMasks;
  private averaged: Weights;
  private steps: number;
  private averagedAt: number;
  private lossSum: tf.Tensor = tf.scalar(0);

  constructor(
    private readonly network: Network<S>,
    private readonly settings: S,
    state: LearnerState,
    seed: number,
  ) {
    const [mean, variance] = [toTensors(state.mean), toTensors(state.variance)];
    this.slots = mapValues(toTensors(state.value), (value, name) => ({
      value,
      mean: mean[name]!,
      variance: variance[name]!,
    }));
    this.averaged = toTensors(state.averaged);
    this.averagedAt = this.steps = state.steps;
    this.masks = new DropoutMasks(settings.dropout, seed);
  }

  step(batch: TrainingBatch, random: Random): void {
    const rate = correctedRate(this.settings.learningRate, ++this.steps);
    const learned = Object.keys(this.slots).filter((name) => !this.network.frozen.includes(name));
    const before = [this.lossSum, ...learned.flatMap((name) => Object.values(this.slots[name]!))];

    const after = tf.tidy(() => {
      const weights = mapValues(this.slots, ({ value }) => value);
      weights.embedding = gatherRows(weights.embedding!, batch.words);
      const { value, grads } = tf.valueAndGrads(() => this.loss(weights, batch, random))(
        learned.map((name) => weights[name]!),
      );
      learned.forEach((name, i) => {
        const slot = this.slots[name]!;
        const own = rate * (this.network.byLabel.includes(name) ? 1 : (this.settings.sharedRate ?? 1));
        this.slots[name] =
          name === 'embedding'
            ? sparseAdam(slot, grads[i]!, own * this.settings.vectorRate, batch.words)
            : adam(slot, grads[i]!, own);
      });
      this.lossSum = tf.add(this.lossSum, value);
      return [this.lossSum, ...learned.flatMap((name) => Object.values(this.slots[name]!))];
    });
    tf.dispose(before.filter((tensor) => !after.includes(tensor)));
    if (this.steps % AVERAGE_EVERY === 0) this.averagedWeights();
  }

  private loss(weights: Weights, batch: TrainingBatch, random: Random): tf.Tensor {
    const { lengths, steps, positions } = batch;
    const dropout = this.settings.dropout > 0 ? (shape: number[]) => this.masks.mask(shape, random) : undefined;
    const vectors = tf.reshape(lookup(weights.embedding!, positions), [lengths.length, steps, -1]);
    const embedded = dropout ? tf.mul(vectors, dropout(vectors.shape)) : vectors;
    const logits = this.network.logits(weights, { embedded, lengths, dropout }, this.settings);
    const [positive, negative] = [tf.tensor(batch.positive, logits.shape), tf.tensor(batch.negative, logits.shape)];
    return this.network.loss({ logits, positive, negative }, this.settings);
  }

  /** The sum of the losses since the last call. */
  async takeLoss(): Promise<number> {
    const sum = this.lossSum;
    this.lossSum = tf.scalar(0);
    const [value] = await sum.data();
    sum.dispose();
    return value!;
  }

  /** A running mean over about the last `averaging` share of all steps. It scores better than the last weights. */
  averagedWeights(): Weights {
    if (this.averagedAt === this.steps) return this.averaged;
    const share = Math.min(1, (this.steps - this.averagedAt) / (this.settings.averaging * this.steps));
    const old = this.averaged;
    this.averaged = mapValues(old, (mean, name) =>
      tf.tidy(() => tf.add(mean, tf.mul(tf.sub(this.slots[name]!.value, mean), share))),
    );
    this.averagedAt = this.steps;
    tf.dispose(old);
    return this.averaged;
  }

  async state(): Promise<LearnerState> {
    const part = (name: keyof AdamSlot) => toArrays(mapValues(this.slots, (slot) => slot[name]));
    return {
      steps: this.steps,
      averaged: await toArrays(this.averagedWeights()),
      value: await part('value'),
      mean: await part('mean'),
      variance: await part('variance'),
    };
  }

  dispose(): void {
    tf.dispose([this.slots, this.averaged, this.lossSum]);
    this.masks.dispose();
  }
}
