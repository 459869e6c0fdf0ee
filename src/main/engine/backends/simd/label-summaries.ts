import * as tf from '@tensorflow/tfjs';
import { allocate, scratch, upload } from '../../../ml/simd/arena';
import { runTasks } from '../../../ml/simd/pool';
import { asRows, dimensionsOf } from '../../nn/ops/kernel';
import { labelSummaries } from '../../nn/ops/label-summaries';
import { product } from '../../nn/ops/product';
import { fromArena, toArena } from './to-arena';

const roundedUp = (count: number, multiple: number) => Math.ceil(count / multiple) * multiple;

/** Votes and narrow nodes are linear in the states, so scoring takes them token by token and never forms the wide summaries. */
export const labelSummariesOnSimd: typeof labelSummaries.portable = (states, weights, lengths, dropout) => {
  const { queries, output, narrowing } = weights;
  if (tf.engine().isTapeOn() || dropout || !narrowing)
    return labelSummaries.portable(states, weights, lengths, dropout);
  const [[articles, steps], labels, width] = [dimensionsOf(states), queries.shape[0]!, narrowing.shape[1]!];
  const lanes = roundedUp(labels, 4);
  const padded = (rows: tf.Tensor) =>
    tf.pad(rows, [
      [0, lanes - labels],
      [0, 0],
    ]);
  const columns = tf.concat([padded(queries), padded(output), tf.transpose(narrowing)]);
  const byToken = product(asRows(states), columns, { transposeB: true });

  return scratch(() => {
    const [votes, nodes] = [allocate(articles * labels), allocate(articles * labels * width)];
    const room = 3 * lanes + steps * roundedUp(width, 8);
    const sizes = [upload(lengths), steps, labels, width];
    runTasks('summaryTask', articles, [...sizes, toArena(byToken), votes, nodes, allocate(articles * room), room]);
    return {
      votes: fromArena(votes, [articles, labels]),
      nodes: fromArena(nodes, [articles, labels, width]),
    };
  });
};
