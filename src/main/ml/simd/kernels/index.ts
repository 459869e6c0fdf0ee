// AssemblyScript. Each export does one task of a job, and its first argument says which.
// Pointers count bytes; sizes and strides count floats.
// Math's functions cannot be used: their tables would lie where the threads' own memory is.
export { multiplyTask, packTask, setOwnMemory } from './matrix';
export { recurBackwardTask, recurForwardTask } from './recurrence';
export { gatedPoolTask } from './gated-pool';
export { gatesTask, mixTask } from './graph';
export { skipGramTask } from './skip-gram';
export { summaryTask } from './summary';
export { maskedSoftmaxTask, softmaxGradientTask } from './softmax';
export { interactionTask } from './interaction';
export { fusionTask } from './fusion';
export { svmTask } from './svm';
