import * as tf from '@tensorflow/tfjs';

/** TensorFlow.js's names. `tensorflow` serves both `cuda` and `cpu`. */
type TfBackend = 'tensorflow' | 'webgpu' | 'wasm';

export interface Kernel<Args extends unknown[], Result> {
  (...args: Args): Result;
  /** The definition in stock ops, which states the meaning. */
  portable: (...args: Args) => Result;
  register(backend: TfBackend, faster: (...args: Args) => Result): void;
}

/** A computation for which a backend may register something faster. */
export function kernel<Args extends unknown[], Result>(portable: (...args: Args) => Result): Kernel<Args, Result> {
  const registered = new Map<string, typeof portable>();
  return Object.assign((...args: Args) => (registered.get(tf.getBackend()) ?? portable)(...args), {
    portable,
    register: (backend: TfBackend, faster: typeof portable) => void registered.set(backend, faster),
  });
}

export type Tensors<Names extends string> = Record<Names, tf.Tensor>;

export interface Pass<Input extends string, Saved extends string> {
  value: tf.Tensor;
  /** What the gradients need. Any other tensor of the forward pass is gone by then. */
  saved: Tensors<Saved>;
  gradients: (dValue: tf.Tensor, saved: Tensors<Saved>) => Tensors<Input>;
}

/** `tf.customGrad` with names instead of positions. */
export function withGradient<Input extends string, Saved extends string>(
  inputs: Tensors<Input>,
  forward: () => Pass<NoInfer<Input>, Saved>,
): tf.Tensor {
  if (!tf.engine().isTapeOn()) return tf.tidy(() => forward().value);
  const op = tf.customGrad((...args) => {
    const { value, saved, gradients } = forward();
    (args.at(-1) as tf.GradSaveFunc)(Object.values(saved));
    return {
      value,
      gradFunc(dValue: tf.Tensor, kept: tf.Tensor[]) {
        const named = Object.fromEntries(Object.keys(saved).map((name, i) => [name, kept[i]])) as Tensors<Saved>;
        const result = tf.tidy(() => gradients(dValue, named));
        return (Object.keys(inputs) as Input[]).map((name) => result[name]);
      },
    };
  });
  return op(...Object.values<tf.Tensor>(inputs));
}

export type Dimensions = [number, number, number];

export const dimensionsOf = (tensor: tf.Tensor) => tensor.shape as Dimensions;

/** Not for WebGPU, which cannot be read at once. */
export const valuesOf = (tensor: tf.Tensor) => tensor.dataSync<'float32'>();

/** A tensor that outlives the memory it is made from. `tf.tensor` alone may share it. */
export const copyOf = kernel((values: Float32Array, shape: number[]): tf.Tensor => tf.tensor(values.slice(), shape));

/** Views a tensor as a matrix with its last axis as the columns. */
export const asRows = (tensor: tf.Tensor) =>
  tensor.rank === 2 ? tensor : tf.reshape(tensor, [-1, tensor.shape.at(-1)!]);
