import type { asymmetricCells } from '../../nn/losses/asymmetric';
import { blank, runEach } from './shader';

export const asymmetricCellsOnGpu: typeof asymmetricCells.portable = (
  { logits, positive, negative },
  { focus, margin },
) => {
  const writes = { cost: blank(logits.shape), slope: blank(logits.shape) };
  runEach('asymmetricLoss', logits.size, {
    reads: { logits, positive, negative },
    writes,
    floats: { focus, margin },
    body: () => /* wgsl */ `
      let z = logits[i];
      let chance = sigmoid(z);
      let shifted = max(chance - p.margin, 0.0);
      let surprise = -log(1.0 - shifted);
      // pow is undefined at 0.
      let damping = pow(max(shifted, 1e-20), p.focus - 1.0);
      let slopeInChance = damping * (p.focus * surprise + shifted / (1.0 - shifted));
      cost[i] = positive[i] * (max(-z, 0.0) + log(1.0 + exp(-abs(z)))) + negative[i] * damping * shifted * surprise;
      slope[i] = (negative[i] * slopeInChance * chance - positive[i]) * (1.0 - chance);`,
  });
  return writes;
};
