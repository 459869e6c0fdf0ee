import * as tf from '@tensorflow/tfjs';
import { hold, isHeldBy, scratch } from '../../../ml/simd/arena';
import { withGradient, type Pass, type Tensors } from '../../nn/ops/kernel';

/** `withGradient` for an op whose forward pass leaves things in the arena. They stay until the next training step. */
export function arenaOp<Input extends string, Saved extends string>(
  inputs: Tensors<Input>,
  forward: (keeps: boolean) => Pass<NoInfer<Input>, Saved>,
): tf.Tensor {
  if (!tf.engine().isTapeOn()) return withGradient(inputs, () => scratch(() => forward(false)));
  const step = tf.engine().state.activeTape;
  return withGradient(inputs, () => {
    const pass = hold(step, () => forward(true));
    return {
      ...pass,
      gradients(dValue, saved: Tensors<Saved>) {
        if (!isHeldBy(step)) throw new Error('A forward pass lost its memory before its gradient was taken.');
        return scratch(() => pass.gradients(dValue, saved));
      },
    };
  });
}
