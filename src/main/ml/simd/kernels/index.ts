// AssemblyScript. Each export does one task of a job, and its first argument says which.
// Pointers count bytes; sizes and strides count floats.
// Math's functions cannot be used: their tables would lie where the threads' own memory is.
export { multiplyTask, setOwnMemory, sumRowsTask } from './matrix';
export { packTask } from './pack';
export { sparseMultiplyTask } from './sparse';
export { recurBackwardTask, recurForwardTask } from './recurrence';
export { gatedPoolTask } from './gated-pool';
export { pooledConvolutionTask } from './pooled-convolution';
export { gatesGradientTask, gatesTask, labelDotGradientTask, labelDotTask, nodesGradientTask } from './graph';
export { skipGramTask, skipPairsTask } from './skip-gram';
export { summaryGradientTask, summaryTask } from './summary';
export { maskedSoftmaxTask, softmaxGradientTask } from './softmax';
export { interactionTask } from './interaction';
export { neighbourAttentionGradientTask, neighbourAttentionTask } from './neighbour-attention';
export { fusionTask } from './fusion';
export { svmTask } from './svm';
