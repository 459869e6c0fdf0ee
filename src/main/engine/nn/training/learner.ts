import * as tf from '@tensorflow/tfjs';
import type { Random } from '../../../../shared/random';
import { filled } from '../layers/initial-weights';
import { adam, correctedRate, movedToward, sparseAdam, type AdamSlot } from '../ops/adam';
import { gatherRows } from '../ops/lookup';
import { targetsOf, type EncodedExample } from './batches';
import { DropoutMasks } from './dropout';
import type { LearningSettings } from './settings';
import type { Encoded, Trainable, Weights } from './trainable';
import { mapValues, type Arrays } from './arrays';
import { toTensors } from './tensors';

const AVERAGE_EVERY = 8;

export interface LearnerState<Form = Arrays> extends Record<keyof AdamSlot | 'averaged', Form> {
  steps: number;
}

export function freshState(weights: Arrays): LearnerState {
  const zeros = mapValues(weights, ({ shape }) => filled(shape));
  return { steps: 0, value: weights, mean: zeros, variance: zeros, averaged: weights };
}

/** A network's weights on the device, and the step that improves them. No step waits for a result. */
export class Learner<Article extends Encoded> {
  private readonly slots: Record<string, AdamSlot>;
  private readonly masks: DropoutMasks;
  private averaged: Weights;
  private steps: number;
  private averagedAt: number;
  private lossSum: tf.Tensor = tf.scalar(0);

  constructor(
    private readonly network: Trainable<Article>,
    private readonly settings: LearningSettings,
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

  step(examples: EncodedExample<Article>[], random: Random): void {
    const { network, settings } = this;
    const rate = correctedRate(settings.learningRate, ++this.steps);
    const learned = Object.keys(this.slots).filter((name) => !network.frozen.includes(name));
    const lossBefore = this.lossSum;
    const dropout = settings.dropout > 0 ? (shape: number[]) => this.masks.mask(shape, random) : undefined;

    tf.tidy(() => {
      const { rows, logits: logitsOf } = network.read(examples, 'learning');
      const weights = mapValues(this.slots, ({ value }) => value);
      if (rows) weights.embedding = gatherRows(weights.embedding!, rows);
      const { value, grads } = tf.valueAndGrads(() => {
        const logits = logitsOf({ ...weights, ...network.derived?.(weights) }, dropout);
        const { positive, negative } = targetsOf(examples);
        const targets = { positive: tf.tensor(positive, logits.shape), negative: tf.tensor(negative, logits.shape) };
        return network.loss({ logits, ...targets }, weights);
      })(learned.map((name) => weights[name]!));
      learned.forEach((name, i) => {
        const [slot, own] = [this.slots[name]!, rate * network.rateOf(name, this.steps)];
        this.slots[name] =
          rows && name === 'embedding' ? sparseAdam(slot, grads[i]!, own, rows) : adam(slot, grads[i]!, own);
        // At once, or a large network would hold all its slots twice.
        const updated = Object.values(this.slots[name]);
        tf.dispose(Object.values(slot).filter((tensor) => !updated.includes(tensor)));
      });
      this.lossSum = tf.add(this.lossSum, value);
      return [this.lossSum, ...learned.flatMap((name) => Object.values(this.slots[name]!))];
    });
    lossBefore.dispose();
    if (settings.averaging > 0 && this.steps % AVERAGE_EVERY === 0) this.averagedWeights();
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
    this.averaged = mapValues(old, (mean, name) => movedToward(mean, this.slots[name]!.value, share));
    this.averagedAt = this.steps;
    tf.dispose(old);
    return this.averaged;
  }

  /** Its own tensors, which hold only until the next step. */
  state(): LearnerState<Weights> {
    const part = (name: keyof AdamSlot) => mapValues(this.slots, (slot) => slot[name]);
    return {
      steps: this.steps,
      averaged: this.averagedWeights(),
      value: part('value'),
      mean: part('mean'),
      variance: part('variance'),
    };
  }

  /** Goes on from earlier weights, with the moments that it has now. */
  goBackTo(weights: Arrays): void {
    const { value, averaged } = this.state();
    tf.dispose([value, averaged]);
    for (const [name, tensor] of Object.entries(toTensors(weights))) this.slots[name]!.value = tensor;
    this.averaged = toTensors(weights);
  }

  dispose(): void {
    tf.dispose([this.slots, this.averaged, this.lossSum]);
    this.masks.dispose();
  }
}
