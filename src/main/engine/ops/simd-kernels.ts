import { maskedSoftmax, softmaxGradient } from './attention';
import { gatedPool } from './gated-pool';
import { graphStep } from './graph-step';
import { adaptiveFusion, interactiveAttention } from './label-fusion';
import { biGru, biLstm } from './recurrence';
import { gatedPoolOnSimd } from './simd-gated-pool';
import { graphStepOnSimd } from './simd-graph-step';
import { adaptiveFusionOnSimd, interactiveAttentionOnSimd } from './simd-label-fusion';
import { recurrenceOnSimd } from './simd-recurrence';
import { maskedSoftmaxOnSimd, softmaxGradientOnSimd } from './simd-softmax';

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
