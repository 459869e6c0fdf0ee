import * as tf from '@tensorflow/tfjs';
import { gruGates, gruGatesGradient, type GruWeights } from './gru-gates';
import { asRows, withGradient } from './kernel';
import { product, sumRows } from './product';

/** A GRU bias's gradient [..., 4, width], from the column sums [..., 3 width] of its gates' gradients. */
export function gruBiasGradient(inputSums: tf.Tensor, stateSums: tf.Tensor, shape: number[]): tf.Tensor {
  return tf.reshape(tf.concat([inputSums, tf.split(stateSums, 3, -1)[2]!], -1), shape);
}

/**
 * One gated step over nodes [articles, labels, width]: each label takes in its neighbours' mean through a GRU cell.
 * Row i of `mixing` [labels, labels] weighs the messages to label i.
 */
export const graphStep = (nodes: tf.Tensor, mixing: tf.Tensor, { input, state, bias }: GruWeights) =>
  withGradient({ nodes, input, state, bias }, () => {
    const rows = asRows(nodes);
    const messages = asRows(product(mixing, nodes));
    const { next, kept } = tf.tidy(() =>
      gruGates({ fromInput: product(messages, input), fromState: product(rows, state), bias, state: rows }),
    );
    return {
      value: tf.reshape(next, nodes.shape),
      saved: { ...kept, rows, messages, mixing, input, state },
      gradients(dNext, saved) {
        const d = tf.tidy(() => gruGatesGradient(asRows(dNext), saved));
        const dMessages = tf.reshape(product(d.fromInput, saved.input, { transposeB: true }), nodes.shape);
        const throughGraph = asRows(product(saved.mixing, dMessages, { transposeA: true }));
        const throughGates = product(d.fromState, saved.state, { transposeB: true });
        return {
          nodes: tf.reshape(tf.addN([d.state, throughGraph, throughGates]), nodes.shape),
          input: product(saved.messages, d.fromInput, { transposeA: true }),
          state: product(saved.rows, d.fromState, { transposeA: true }),
          bias: gruBiasGradient(sumRows(d.fromInput), sumRows(d.fromState), bias.shape),
        };
      },
    };
  });
