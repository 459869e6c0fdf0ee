import * as tf from '@tensorflow/tfjs';
import { gruBiasGradient, gruCell, gruCellGradient, type GruWeights } from './gru-cell';
import { asRows, kernel, withGradient } from './kernel';
import { product, sumRows } from './product';

/**
 * One gated step over nodes [articles, labels, width]: each label takes in its neighbours' mean through a GRU cell.
 * Row i of `mixing` [labels, labels] weighs the messages to label i.
 */
export const graphStep = kernel((nodes: tf.Tensor, mixing: tf.Tensor, { input, state, bias }: GruWeights) =>
  withGradient({ nodes, input, state, bias }, () => {
    const rows = asRows(nodes);
    const messages = asRows(product(mixing, nodes));
    const { next, kept } = tf.tidy(() => gruCell(messages, rows, { input, state, bias }));
    return {
      value: tf.reshape(next, nodes.shape),
      saved: { ...kept, rows, messages, mixing, input, state },
      gradients(dNext, saved) {
        const d = tf.tidy(() => gruCellGradient(asRows(dNext), saved));
        const dMessages = tf.reshape(product(d.fromInput, saved.input, { transposeB: true }), nodes.shape);
        const throughGraph = asRows(product(saved.mixing, dMessages, { transposeA: true }));
        const throughGates = product(d.fromState, saved.state, { transposeB: true });
        return {
          nodes: tf.reshape(tf.addN([d.state, throughGraph, throughGates]), nodes.shape),
          input: product(saved.messages, d.fromInput, { transposeA: true }),
          state: product(saved.rows, d.fromState, { transposeA: true }),
          bias: gruBiasGradient(sumRows(d.fromInput), sumRows(d.fromState)),
        };
      },
    };
  }),
);
