// AssemblyScript. Each export does one task of a job, and its first argument says which.
// Pointers count bytes; sizes and strides count floats.
export { multiplyTask, packTask, setOwnMemory } from './matrix';
export { recurBackwardTask, recurForwardTask } from './recurrence';
export { gatedPoolTask } from './gated-pool';
export { gatesTask, mixTask } from './graph';
export { skipGramTask } from './skip-gram';
export { summaryTask } from './summary';
