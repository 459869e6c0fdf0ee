// Each gradient runs its forward pass again, which costs less than keeping it.
import * as tf from '@tensorflow/tfjs';
import { allocate, scratch, upload, zeros } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { dimensionsOf, withGradient } from '../../nn/ops/kernel';
import type { Fusion, adaptiveFusion, interactiveAttention } from '../../nn/ops/label-fusion';
import { sumRows } from '../../nn/ops/product';
import { fromArena, toArena } from './to-arena';

const interaction = (matches: tf.Tensor, lengths: Int32Array, dGamma?: tf.Tensor) =>
  scratch(() => {
    const [articles, steps, labels] = dimensionsOf(matches);
    const [own, gamma] = [toArena(matches), dGamma ? toArena(dGamma) : allocate(articles * labels)];
    const room = allocate(articles * steps * (labels + 2));
    runTasks('interactionTask', articles, [upload(lengths), steps, labels, own, gamma, room, dGamma ? 1 : 0]);
    return dGamma ? fromArena(own, matches.shape) : fromArena(gamma, [articles, labels]);
  });

export const interactiveAttentionOnSimd: typeof interactiveAttention.portable = (matches, lengths) =>
  withGradient({ matches }, () => ({
    value: interaction(matches, lengths),
    saved: { matches },
    gradients: (dGamma, saved) => ({ matches: interaction(saved.matches, lengths, dGamma) }),
  }));

/** Gives where the text and γ lie. */
function fuse({ text, gamma, labels: rows, bias, output }: Fusion, logits: number, sums = 0) {
  const [articles, labels] = dimensionsOf(text);
  const pointers = [text, gamma, rows, bias, output].map((tensor) => toArena(tensor));
  runTasks('fusionTask', labels, [articles, labels, bias.size, ...pointers, logits, sums]);
  return pointers as [text: number, gamma: number];
}

function fusionGradients(dLogits: tf.Tensor, inputs: Fusion): Fusion {
  const [labels, width] = dimensionsOf(inputs.output);
  const sums = zeros(labels * (3 * width + 1));
  const [text, gamma] = fuse(inputs, toArena(dLogits), sums);
  const [dLabels, dBias, dOutput] = tf.split(fromArena(sums, [labels, 3 * width + 1]), [width + 1, width, width], 1);
  return {
    text: fromArena(text, inputs.text.shape),
    gamma: fromArena(gamma, inputs.gamma.shape),
    labels: dLabels!,
    bias: sumRows(dBias!),
    output: dOutput!,
  };
}

export const adaptiveFusionOnSimd: typeof adaptiveFusion.portable = (inputs) =>
  withGradient(inputs, () => ({
    value: scratch(() => {
      const logits = allocate(inputs.gamma.size);
      fuse(inputs, logits);
      return fromArena(logits, inputs.gamma.shape);
    }),
    saved: inputs,
    gradients: (dLogits, saved) => scratch(() => fusionGradients(dLogits, saved)),
  }));
