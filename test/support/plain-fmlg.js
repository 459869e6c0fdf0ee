// FMLG's equations as plain loops over nested arrays, in double precision. It shares no code with the engine.

export const sigmoid = (x) => 1 / (1 + Math.exp(-x));
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const times = (vector, matrix) =>
  matrix[0].map((_, j) => vector.reduce((sum, value, i) => sum + value * matrix[i][j], 0));
const weightedSum = (weights, vectors) => times(weights, vectors);

function gruCell(x, h, input, state, [biasR, biasU, biasN1, biasN2]) {
  const [fromX, fromH, width] = [times(x, input), times(h, state), h.length];
  return h.map((old, j) => {
    const r = sigmoid(fromX[j] + fromH[j] + biasR[j]);
    const u = sigmoid(fromX[width + j] + fromH[width + j] + biasU[j]);
    const n = Math.tanh(fromX[2 * width + j] + biasN1[j] + r * (fromH[2 * width + j] + biasN2[j]));
    return (1 - u) * n + u * old;
  });
}

export function plainBiGru(tokens, input, state, bias) {
  const read = (sequence, direction) => {
    let h = bias[0][0].map(() => 0);
    return sequence.map((x) => (h = gruCell(x, h, input[direction], state[direction], bias[direction])));
  };
  const backward = read(tokens.toReversed(), 1).toReversed();
  return read(tokens, 0).map((h, t) => [...h, ...backward[t]]);
}

export const plainAttention = (states, queries, dropout) =>
  queries.map((query, label) => {
    const powers = states.map((h) => Math.exp(dot(query, h)));
    const total = powers.reduce((a, b) => a + b);
    return weightedSum(
      powers.map((power, t) => (power / total) * (dropout?.[label][t] ?? 1)),
      states,
    );
  });

export const plainGraphStep = (nodes, mixing, input, state, bias) =>
  nodes.map((v, i) => gruCell(weightedSum(mixing[i], nodes), v, input, state, bias));

/** A_ij = count(i and j) / count(i), and label i hears label j in proportion to A_ji. */
export function plainMixing(tagSets, labels) {
  const count = (...tags) => tagSets.filter((set) => tags.every((tag) => set.includes(tag))).length;
  const all = [...Array(labels).keys()];
  const A = all.map((i) => all.map((j) => count(i, j) / count(i)));
  return all.map((i) => all.map((j) => A[j][i] / all.reduce((sum, k) => sum + A[k][i], 0)));
}

export function plainLoss(logits, positive, negative, { focus, margin }) {
  const cells = logits.flatMap((row, a) =>
    row.map((z, l) => {
      const shifted = Math.max(sigmoid(z) - margin, 0);
      return -positive[a][l] * Math.log(sigmoid(z)) - negative[a][l] * shifted ** focus * Math.log(1 - shifted);
    }),
  );
  return cells.reduce((a, b) => a + b) / logits.length;
}

export function plainFmlg(ids, w, mixing, graphSteps) {
  const states = plainBiGru(
    ids.map((id) => w.embedding[id]),
    w.gruInput,
    w.gruState,
    w.gruBias,
  );
  const own = plainAttention(states, w.queries);
  let nodes = w.narrowing ? own.map((v) => times(v, w.narrowing)) : own;
  for (let k = 0; k < graphSteps; k++) nodes = plainGraphStep(nodes, mixing, w.graphInput, w.graphState, w.graphBias);
  return own.map((v, i) => dot([...w.outputGraph[i], ...w.outputOwn[i]], [...nodes[i], ...v]) + w.outputBias[i]);
}
