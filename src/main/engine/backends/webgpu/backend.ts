import * as tf from '@tensorflow/tfjs';
import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { BufferPool } from './buffer-pool';
import type { Program } from './program';

/** What the stock backend keeps private, and a kernel with several outputs needs. Its version is pinned. */
interface Internals {
  computePassEncoder: GPUComputePassEncoder | null;
  commandEncoder: GPUCommandEncoder;
  dispatchCountInPass: number;
}

const DISPATCHES_A_SUBMIT = 48;
/** Enough for any stock program, and aligned as every device wants. */
const UNIFORM_BYTES = 768;
const MOST_BIND_GROUPS = 4096;

export class DawnBackend extends WebGPUBackend {
  private readonly internals = this as unknown as Internals;
  private readonly pool = new BufferPool(this.device);
  /** The uniforms of all the queued dispatches, which go to the GPU in one write. */
  private readonly uniforms = new ArrayBuffer(DISPATCHES_A_SUBMIT * UNIFORM_BYTES);
  readonly wholeUniforms = new Uint32Array(this.uniforms);
  readonly floatUniforms = new Float32Array(this.uniforms);
  readonly mostLanes = this.device.limits.maxComputeInvocationsPerWorkgroup;
  readonly vendor: string;
  private readonly uniformBuffer = this.device.createBuffer({
    size: this.uniforms.byteLength,
    usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  });

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    this.vendor = info.vendor;
    Object.assign(this, { bufferManager: this.pool });
    tf.env().set('WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE', DISPATCHES_A_SUBMIT);
  }

  /** The stock upload makes and destroys a buffer each time. */
  override uploadToGPU(dataId: object): void {
    const data = this.tensorMap.get(dataId);
    if (data.resource) return;
    const values = data.values as tf.TypedArray | null;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | (values ? GPUBufferUsage.COPY_DST : 0);
    const buffer = this.pool.acquireBuffer(4 * tf.util.sizeFromShape(data.shape), usage);
    // Dawn crashes on shared memory, which a slice is not.
    if (values?.length)
      this.queue.writeBuffer(buffer, 0, data.dtype === 'bool' ? Int32Array.from(values) : values.slice());
    Object.assign(data, { resource: buffer, values: null });
  }

  /** Leaves out the spare end of the buffer, and keeps no copy, which an update in place would leave stale. */
  override async read(dataId: object): Promise<tf.BackendValues> {
    const { resource, dtype, shape } = this.tensorMap.get(dataId);
    if (!resource) return super.read(dataId);
    const bytes = 4 * tf.util.sizeFromShape(shape);
    const copy = this.pool.acquireBuffer(bytes, GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ);
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.internals.commandEncoder.copyBufferToBuffer(resource as GPUBuffer, 0, copy, 0, bytes);
    this.submitQueue();
    await copy.mapAsync(GPUMapMode.READ);
    const values = copy.getMappedRange(0, bytes).slice(0);
    copy.unmap();
    this.pool.releaseBuffer(copy);
    return tf.util.convertBackendValuesAndArrayBuffer(values, dtype);
  }

  override submitQueue(): void {
    this.queue.writeBuffer(this.uniformBuffer, 0, this.uniforms, 0, 4 * this.uniformsStart());
    super.submitQueue();
    this.pool.submitted();
  }

  private bindGroupFor({ layout, bindGroups }: Program, tensors: tf.TensorInfo[]): GPUBindGroup {
    let key = '';
    const buffers = tensors.map(({ dataId }) => {
      const data = this.tensorMap.get(dataId);
      if (!data.resource) this.uploadToGPU(dataId);
      key += `${this.pool.idOf(data.resource as GPUBuffer)},`;
      return data.resource as GPUBuffer;
    });
    const known = bindGroups.get(key);
    if (known) return known;
    if (bindGroups.size >= MOST_BIND_GROUPS) bindGroups.clear();
    const resources = [...buffers, { buffer: this.uniformBuffer, size: UNIFORM_BYTES }];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const made = this.device.createBindGroup({ layout, entries });
    bindGroups.set(key, made);
    return made;
  }

  /** Where the next dispatch's uniforms go, in `wholeUniforms` and `floatUniforms`. */
  uniformsStart(): number {
    return (this.internals.dispatchCountInPass * UNIFORM_BYTES) / 4;
  }

  /** Queues a program whose bindings are the tensors, and then its uniforms. */
  dispatch(program: Program, tensors: tf.TensorInfo[], groups: [number, number, number]): void {
    const { internals } = this;
    const bindGroup = this.bindGroupFor(program, tensors);
    this.ensureCommandEncoderReady();
    const pass = (internals.computePassEncoder ??= internals.commandEncoder.beginComputePass());
    pass.setPipeline(program.pipeline);
    pass.setBindGroup(0, bindGroup, [4 * this.uniformsStart()]);
    pass.dispatchWorkgroups(...groups);
    if (++internals.dispatchCountInPass < DISPATCHES_A_SUBMIT) return;
    this.endComputePassEncoder();
    this.submitQueue();
  }
}
