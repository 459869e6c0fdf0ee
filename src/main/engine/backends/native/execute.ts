import * as tf from '@tensorflow/tfjs';

interface Attribute {
  name: string;
  type: number;
  value: number | boolean | string | number[];
}

/** The part of tfjs-node-gpu's backend that Tagwire uses. The package is optional, so its types are not imported. */
export interface NativeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_ATTR_SHAPE' | 'TF_ATTR_STRING' | 'TF_FLOAT', number>;
  executeSingleOutput(name: string, attributes: Attribute[], inputs: tf.Tensor[]): tf.Tensor;
  executeMultipleOutputs(name: string, attributes: Attribute[], inputs: tf.Tensor[], outputs: number): tf.Tensor[];
}

export const nativeBackend = () => tf.backend() as unknown as NativeBackend;

/** Runs any TensorFlow op on floats. It has no gradient, so it belongs inside a fused op. */
export function execute(op: string, inputs: tf.Tensor[], flags: Record<string, boolean> = {}): tf.Tensor {
  const backend = nativeBackend();
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_FLOAT } = backend.binding;
  const attributes = Object.entries(flags).map(([name, value]) => ({ name, type: TF_ATTR_BOOL, value }));
  return backend.executeSingleOutput(op, [{ name: 'T', type: TF_ATTR_TYPE, value: TF_FLOAT }, ...attributes], inputs);
}
