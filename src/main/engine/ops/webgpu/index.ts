import { asymmetricCells } from '../../losses/asymmetric';
import { adam, sparseAdam } from '../adam';
import { biGru } from '../bi-gru';
import { gruGates, gruGatesGradient } from '../gru-gates';
import { maskedSoftmax, softmaxGradient } from '../label-attention';
import { gatherRows, sumByRow } from '../lookup';
import { sumRows } from '../product';
import { adamOnGpu } from './adam';
import { maskedSoftmaxOnGpu, softmaxGradientOnGpu } from './attention';
import { biGruOnGpu } from './bi-gru';
import { gruGatesGradientOnGpu, gruGatesOnGpu } from './gru-gates';
import { asymmetricCellsOnGpu } from './loss';
import { gatherRowsOnGpu, sumByRowOnGpu, sumRowsOnGpu } from './rows';

export function registerWebGpuKernels(): void {
  biGru.register('webgpu', biGruOnGpu);
  gruGates.register('webgpu', gruGatesOnGpu);
  gruGatesGradient.register('webgpu', gruGatesGradientOnGpu);
  maskedSoftmax.register('webgpu', maskedSoftmaxOnGpu);
  softmaxGradient.register('webgpu', softmaxGradientOnGpu);
  asymmetricCells.register('webgpu', asymmetricCellsOnGpu);
  gatherRows.register('webgpu', gatherRowsOnGpu);
  sumByRow.register('webgpu', sumByRowOnGpu);
  sumRows.register('webgpu', sumRowsOnGpu);
  adam.register('webgpu', adamOnGpu);
  sparseAdam.register('webgpu', adamOnGpu);
}
