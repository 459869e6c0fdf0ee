import { maskedSoftmax, softmaxGradient } from '../../nn/ops/attention';
import { gatedPool } from '../../nn/ops/gated-pool';
import { graphStep } from '../../nn/ops/graph-step';
import { adaptiveFusion, interactiveAttention } from '../../nn/ops/label-fusion';
import { biGru, biLstm } from '../../nn/ops/recurrence';
import { gatedPoolOnSimd } from './gated-pool';
import { graphStepOnSimd } from './graph-step';
import { adaptiveFusionOnSimd, interactiveAttentionOnSimd } from './label-fusion';
import { recurrenceOnSimd } from './recurrence';
import { maskedSoftmaxOnSimd, softmaxGradientOnSimd } from './softmax';

export function registerSimdKernels(backend: 'tensorflow' | 'wasm', { onGpu = false } = {}): void {
  biGru.register(backend, recurrenceOnSimd);
  biLstm.register(backend, recurrenceOnSimd);
  gatedPool.register(backend, gatedPoolOnSimd);
  graphStep.register(backend, graphStepOnSimd);
  // These are too little work to be worth copying from a GPU.
  if (onGpu) return;
  maskedSoftmax.register(backend, maskedSoftmaxOnSimd);
  softmaxGradient.register(backend, softmaxGradientOnSimd);
  interactiveAttention.register(backend, interactiveAttentionOnSimd);
  adaptiveFusion.register(backend, adaptiveFusionOnSimd);
}
