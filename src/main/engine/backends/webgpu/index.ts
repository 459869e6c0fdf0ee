import { asymmetricCells } from '../../nn/losses/asymmetric';
import { adam, movedToward, sparseAdam } from '../../nn/ops/adam';
import { biGru, biLstm } from '../../nn/ops/recurrence';
import { gruBiasGradient, gruCell, gruCellGradient } from '../../nn/ops/gru-cell';
import { maskedSoftmax, softmaxGradient } from '../../nn/ops/attention';
import { gatherRows, sumByRow } from '../../nn/ops/lookup';
import { gatedPool } from '../../nn/ops/gated-pool';
import { labelDot } from '../../nn/ops/label-dot';
import { product, sumRows } from '../../nn/ops/product';
import { adamOnGpu, movedTowardOnGpu } from './adam';
import { maskedSoftmaxOnGpu, softmaxGradientOnGpu } from './attention';
import { recurrenceOnGpu } from './recurrence';
import { gatedPoolOnGpu } from './gated-pool';
import { labelDotOnGpu } from './label-dot';
import { productOnGpu } from './product';
import { gruBiasGradientOnGpu, gruCellGradientOnGpu, gruCellOnGpu } from './gru-cell';
import { asymmetricCellsOnGpu } from './loss';
import { gatherRowsOnGpu, sumByRowOnGpu, sumRowsOnGpu } from './rows';

export function registerWebGpuKernels(): void {
  biGru.register('webgpu', recurrenceOnGpu);
  biLstm.register('webgpu', recurrenceOnGpu);
  gruCell.register('webgpu', gruCellOnGpu);
  gruCellGradient.register('webgpu', gruCellGradientOnGpu);
  gruBiasGradient.register('webgpu', gruBiasGradientOnGpu);
  product.register('webgpu', productOnGpu);
  gatedPool.register('webgpu', gatedPoolOnGpu);
  labelDot.register('webgpu', labelDotOnGpu);
  maskedSoftmax.register('webgpu', maskedSoftmaxOnGpu);
  softmaxGradient.register('webgpu', softmaxGradientOnGpu);
  asymmetricCells.register('webgpu', asymmetricCellsOnGpu);
  gatherRows.register('webgpu', gatherRowsOnGpu);
  sumByRow.register('webgpu', sumByRowOnGpu);
  sumRows.register('webgpu', sumRowsOnGpu);
  movedToward.register('webgpu', movedTowardOnGpu);
  adam.register('webgpu', adamOnGpu);
  sparseAdam.register('webgpu', adamOnGpu);
}
