import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';

/** What the stock backend keeps private, and a kernel with several outputs needs. Its version is pinned. */
interface Internals {
  computePassEncoder: GPUComputePassEncoder | null;
  commandEncoder: GPUCommandEncoder;
  commandQueueOwnedIds: WeakSet<object>;
  dispatchCountInPass: number;
  tensorToBinding(tensor: tf.Tensor): GPUBindingResource;
  makeUniforms(uniforms: { type: string; data: number[] }[]): GPUBindingResource;
}

/** Rounds up to one of four sizes an octave. */
function sizeClass(bytes: number): number {
  const step = Math.max(256, 2 ** (Math.floor(Math.log2(bytes)) - 2));
  return Math.ceil(bytes / step) * step;
}

export class DawnBackend extends WebGPUBackend {
  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    // Freed buffers are reused only at exactly their size, so batches of many shapes would pile them up without end.
    const acquire = this.bufferManager.acquireBuffer.bind(this.bufferManager);
    this.bufferManager.acquireBuffer = (bytes, ...rest) => acquire(sizeClass(bytes), ...rest);
  }

  /** Drops the spare end of the buffer, and keeps no copy, which an update in place would leave stale. */
  override async read(dataId: object): Promise<tf.BackendValues> {
    const { resource, dtype, shape } = this.tensorMap.get(dataId);
    if (!resource) return super.read(dataId);
    const bytes = await this.getBufferData(resource as GPUBuffer);
    return tf.util.convertBackendValuesAndArrayBuffer(bytes.slice(0, 4 * tf.util.sizeFromShape(shape)), dtype);
  }

  /** Queues a pipeline whose bindings are the tensors, then one block of 32-bit uniforms. */
  dispatch(
    pipeline: GPUComputePipeline,
    tensors: tf.Tensor[],
    uniforms: { type: string; data: number[] }[],
    groups: [number, number],
  ): void {
    const self = this as unknown as Internals;
    for (const { dataId } of tensors) {
      this.uploadToGPU(dataId);
      self.commandQueueOwnedIds.add(dataId);
    }
    const resources = [...tensors.map((tensor) => self.tensorToBinding(tensor)), self.makeUniforms(uniforms)];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    this.ensureCommandEncoderReady();
    const pass = (self.computePassEncoder ??= self.commandEncoder.beginComputePass());
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(...groups);
    if (++self.dispatchCountInPass < tf.env().getNumber('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE')) return;
    this.endComputePassEncoder();
    this.submitQueue();
  }
}
