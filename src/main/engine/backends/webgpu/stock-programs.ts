// The stock backend makes a bind group and writes a buffer for each op. Here its programs are queued as our own are.
import * as tf from '@tensorflow/tfjs';
import type { WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu/dist/webgpu_program';
import type { DawnBackend } from './backend';
import { layoutsFor, type Program } from './program';

type Uniform = { type: string; data: number[] };

/** Writes the uniforms that every stock shader declares, and then the program's own, by WGSL's rules of alignment. */
function writeUniforms(backend: DawnBackend, program: WebGPUProgram, tensors: tf.TensorInfo[], own: Uniform[]): void {
  let at = backend.uniformsStart();
  let lengthBefore = 0;
  function write(target: Uint32Array | Float32Array, data: number[]) {
    const alignment = data.length > 2 || lengthBefore > 4 ? 4 : data.length || 1;
    at = Math.ceil(at / alignment) * alignment;
    if (data.length === 0) target[at++] = 1;
    for (const value of data) target[at++] = value;
    lengthBefore = data.length;
  }
  const { wholeUniforms, floatUniforms } = backend;
  write(floatUniforms, [NaN, Infinity]);
  for (const { shape } of tensors) {
    write(wholeUniforms, shape);
    write(wholeUniforms, tf.util.computeStrides(shape));
  }
  if (program.size) write(wholeUniforms, [tf.util.sizeFromShape(program.outputShape) / (program.outputComponent ?? 1)]);
  for (const { type, data } of own) write(type === 'float32' ? floatUniforms : wholeUniforms, data);
}

export function queueStockPrograms(backend: DawnBackend): void {
  const { device } = backend;
  const programs = new Map<unknown, Program>();
  const run = backend.runWebGPUProgram.bind(backend);
  const createPipeline = device.createComputePipeline.bind(device);
  let inputCount = 0;

  backend.runWebGPUProgram = (program, inputs, ...rest) => {
    inputCount = inputs.length;
    return run(program, inputs, ...rest);
  };
  // An automatic layout cannot share one buffer of uniforms.
  device.createComputePipeline = (descriptor) => {
    if (descriptor.layout !== 'auto') return createPipeline(descriptor);
    const { layout, pipelineLayout } = layoutsFor(device, [true, ...Array<boolean>(inputCount).fill(false)]);
    const pipeline = createPipeline({ ...descriptor, layout: pipelineLayout });
    programs.set(pipeline, { pipeline, layout, bindGroups: new Map() });
    return pipeline;
  };
  Object.assign(backend, {
    recordAndSubmit(program: WebGPUProgram, output: tf.TensorInfo, inputs: tf.TensorInfo[], own: Uniform[] = []) {
      writeUniforms(backend, program, [...inputs, output], own);
      backend.dispatch(programs.get(program.pipeline)!, [output, ...inputs], program.dispatch);
    },
  });
}
