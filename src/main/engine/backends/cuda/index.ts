// What native TensorFlow does on an NVIDIA card in place of the SIMD threads, so that no step leaves the card.
import * as tf from '@tensorflow/tfjs';
import { mapSlot, sparseAdam } from '../../nn/ops/adam';
import { gatedPool } from '../../nn/ops/gated-pool';
import { biGru, biLstm } from '../../nn/ops/recurrence';
import { selfCheck, tinyNetwork, wave } from '../self-check';
import { gatedPoolOnSimd } from '../simd/gated-pool';
import { recurrenceOnSimd } from '../simd/recurrence';
import { bothWays } from './both-ways';
import { gatedPoolOnCard } from './gated-pool';
import { gruScan } from './gru';
import { lstmScan } from './lstm';

/** The usual check, and the ops that it leaves out because they are slow to compile on WebGPU. */
function everyOp(): tf.Tensor[] {
  const lengths = Int32Array.of(2, 4);
  const loss = (...[x, input, state, bias, taps, gateBias]: tf.Tensor[]) => {
    const states = biLstm(x!, lengths, { input: input!, state: state!, bias: bias! });
    return tf.sum(gatedPool(tf.mul(states, 20), lengths, { taps: taps!, bias: tf.add(gateBias!, 1) }));
  };
  const { value, grads } = tf.valueAndGrads(loss)([[2, 4, 3], [2, 3, 16], [2, 4, 16], [2, 4, 4], [9], [3]].map(wave));
  const slot = mapSlot(() => tf.abs(wave([3, 4])));
  return [
    ...tinyNetwork(),
    value,
    ...grads,
    ...Object.values(sparseAdam(slot, wave([2, 4]), 0.1, Int32Array.of(2, 0))),
  ];
}

/**
 * If the card gets these kernels wrong or cannot run them, they go back to the SIMD threads.
 * @returns whether they are on the card
 */
export async function startCudaKernels(): Promise<boolean> {
  biGru.register('tensorflow', bothWays(gruScan));
  biLstm.register('tensorflow', bothWays(lstmScan));
  gatedPool.register('tensorflow', gatedPoolOnCard);
  try {
    await selfCheck(everyOp);
    return true;
  } catch {
    biGru.register('tensorflow', recurrenceOnSimd);
    biLstm.register('tensorflow', recurrenceOnSimd);
    gatedPool.register('tensorflow', gatedPoolOnSimd);
    await selfCheck(everyOp);
    return false;
  }
}
