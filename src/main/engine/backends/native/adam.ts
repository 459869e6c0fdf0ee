import * as tf from '@tensorflow/tfjs';
import { BETA1, BETA2, EPSILON, mapSlot, type AdamSlot, type adam } from '../../nn/ops/adam';
import { nativeBackend } from './execute';

let fixed: { variables: AdamSlot; constants: Record<'zero' | 'beta1' | 'beta2' | 'epsilon', tf.Tensor> } | undefined;

/** TensorFlow's fused Adam works only on its own variables, so each slot passes through the same three. */
export const nativeAdam: typeof adam.portable = (slot, gradient, rate) => {
  const backend = nativeBackend();
  const { TF_ATTR_TYPE, TF_ATTR_SHAPE, TF_ATTR_STRING, TF_FLOAT } = backend.binding;
  const floats = (name: string) => ({ name, type: TF_ATTR_TYPE, value: TF_FLOAT });
  const variable = (name: string) =>
    backend.executeSingleOutput(
      'VarHandleOp',
      [
        floats('dtype'),
        { name: 'shape', type: TF_ATTR_SHAPE, value: [] },
        { name: 'shared_name', type: TF_ATTR_STRING, value: name },
      ],
      [],
    );
  const constant = (value: number) => tf.keep(tf.scalar(value));
  const { variables, constants } = (fixed ??= {
    variables: mapSlot((part) => tf.keep(variable(part))),
    constants: { zero: constant(0), beta1: constant(BETA1), beta2: constant(BETA2), epsilon: constant(EPSILON) },
  });

  const { value, mean, variance } = variables;
  const { zero, beta1, beta2, epsilon } = constants;
  for (const part of ['value', 'mean', 'variance'] as const) {
    backend.executeMultipleOutputs('AssignVariableOp', [floats('dtype')], [variables[part], slot[part]], 0);
  }
  // The zeros turn off its own bias correction, which the rate has already had.
  const inputs = [value, mean, variance, zero, zero, tf.scalar(rate), beta1, beta2, epsilon, gradient];
  backend.executeMultipleOutputs('ResourceApplyAdam', [floats('T')], inputs, 0);
  return mapSlot((part) => backend.executeSingleOutput('ReadVariableOp', [floats('dtype')], [variables[part]]));
};
