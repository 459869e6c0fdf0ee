import { maskedSoftmax, softmaxGradient } from '../../nn/ops/attention';
import { gatedPool } from '../../nn/ops/gated-pool';
import { graphStep } from '../../nn/ops/graph-step';
import { adaptiveFusion, interactiveAttention } from '../../nn/ops/label-fusion';
import { labelDot } from '../../nn/ops/label-dot';
import { labelSummaries, narrowSummaries } from '../../nn/ops/label-summaries';
import { neighbourAttention } from '../../nn/ops/neighbour-attention';
import { pooledConvolution } from '../../nn/ops/pooled-convolution';
import { biGru, biLstm } from '../../nn/ops/recurrence';
import { registerNativeProducts } from './arena-product';
import { gatedPoolOnSimd } from './gated-pool';
import { graphStepOnSimd } from './graph-step';
import { adaptiveFusionOnSimd, interactiveAttentionOnSimd } from './label-fusion';
import { labelDotOnSimd } from './label-dot';
import { labelSummariesOnSimd, narrowSummariesOnSimd } from './label-summaries';
import { neighbourAttentionOnSimd } from './neighbour-attention';
import { pooledConvolutionOnSimd } from './pooled-convolution';
import { recurrenceOnSimd } from './recurrence';
import { maskedSoftmaxOnSimd, softmaxGradientOnSimd } from './softmax';

export function registerSimdKernels(backend: 'tensorflow' | 'wasm'): void {
  biGru.register(backend, recurrenceOnSimd);
  biLstm.register(backend, recurrenceOnSimd);
  gatedPool.register(backend, gatedPoolOnSimd);
  if (backend === 'tensorflow') registerNativeProducts();
  graphStep.register(backend, graphStepOnSimd);
  labelDot.register(backend, labelDotOnSimd);
  labelSummaries.register(backend, labelSummariesOnSimd);
  narrowSummaries.register(backend, narrowSummariesOnSimd);
  neighbourAttention.register(backend, neighbourAttentionOnSimd);
  pooledConvolution.register(backend, pooledConvolutionOnSimd);
  maskedSoftmax.register(backend, maskedSoftmaxOnSimd);
  softmaxGradient.register(backend, softmaxGradientOnSimd);
  interactiveAttention.register(backend, interactiveAttentionOnSimd);
  adaptiveFusion.register(backend, adaptiveFusionOnSimd);
}
