import * as tf from '@tensorflow/tfjs';
import type { DawnBackend, Program } from './backend';

const MOST_GROUPS_AN_AXIS = 32768;
const ELEMENTS_A_GROUP = 128;

interface Call {
  /** Each becomes an array of that name. Names must not repeat between the two. */
  reads: Record<string, tf.Tensor>;
  writes: Record<string, tf.Tensor>;
  /** Uniforms, seen as `p.name`. Unlike numbers written into the code, they change with no recompiling. */
  sizes?: Record<string, number>;
  floats?: Record<string, number>;
  /** Declarations outside `main`. */
  shared?: string;
  body: string;
}

const COMMON = /* wgsl */ `
  fn sigmoid(x: f32) -> f32 { return 1.0 / (1.0 + exp(-clamp(x, -60.0, 60.0))); }
  // Some drivers' own tanh overflows to NaN.
  fn safeTanh(x: f32) -> f32 { return tanh(clamp(x, -15.0, 15.0)); }`;

const programs = new Map<string, Program>();

const backend = () => tf.backend() as DawnBackend;

/** A tensor for a shader to fill. */
export const blank = (shape: number[]): tf.Tensor =>
  tf.engine().makeTensorFromTensorInfo(backend().makeTensorInfo(shape, 'float32'));

export const integers = (values: Int32Array) => tf.tensor1d(values, 'int32');

/** The most threads that a workgroup may have here. */
export const mostLanes = () => backend().device.limits.maxComputeInvocationsPerWorkgroup;

function compile(lanes: number, { reads, writes, sizes, floats, shared = '', body }: Call): Program {
  const tensors = Object.entries({ ...reads, ...writes });
  const declare = ([name, { dtype }]: [string, tf.Tensor], i: number) =>
    `@group(0) @binding(${i}) var<storage, ${name in writes ? 'read_write' : 'read'}> ${name}: array<${dtype === 'int32' ? 'u32' : 'f32'}>;`;
  const fields = (values: object | undefined, type: string) =>
    Object.keys(values ?? {})
      .map((name) => `${name}: ${type},`)
      .join(' ');
  const code = /* wgsl */ `
    ${tensors.map(declare).join('\n')}
    struct Uniforms { groups: u32, ${fields(sizes, 'u32')} ${fields(floats, 'f32')} }
    @group(0) @binding(${tensors.length}) var<uniform> p: Uniforms;
    ${COMMON}
    ${shared}
    @compute @workgroup_size(${lanes})
    fn main(@builtin(workgroup_id) groupId: vec3u, @builtin(local_invocation_index) lane: u32) {
      let group = groupId.y * ${MOST_GROUPS_AN_AXIS} + groupId.x;
      if (group >= p.groups) { return; }
      ${body}
    }`;
  const { device } = backend();
  const bindings: GPUBufferBindingLayout[] = [
    ...tensors.map(([name]) => ({ type: name in writes ? 'storage' : 'read-only-storage' }) as const),
    { type: 'uniform', hasDynamicOffset: true },
  ];
  const layout = device.createBindGroupLayout({
    entries: bindings.map((buffer, binding) => ({ binding, buffer, visibility: GPUShaderStage.COMPUTE })),
  });
  const pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }) },
  });
  return { pipeline, layout, bindGroups: new Map() };
}

/** Runs `body` in `groups` workgroups of `lanes` threads, with `group` and `lane` set. The same text must mean the same bindings. */
export function runGroups(groups: number, lanes: number, call: Call): void {
  const { reads, writes, sizes = {}, floats = {}, shared = '', body } = call;
  const text = shared + body;
  let program = programs.get(text);
  if (!program) programs.set(text, (program = compile(lanes, call)));
  backend().dispatch(
    program,
    [...Object.values(reads), ...Object.values(writes)],
    [groups, ...Object.values(sizes)],
    Object.values(floats),
    [Math.min(groups, MOST_GROUPS_AN_AXIS), Math.ceil(groups / MOST_GROUPS_AN_AXIS)],
  );
}

/** Runs `body` once for each `i` below `count`. */
export const runEach = (count: number, call: Call) =>
  runGroups(Math.ceil(count / ELEMENTS_A_GROUP), ELEMENTS_A_GROUP, {
    ...call,
    sizes: { count, ...call.sizes },
    body: /* wgsl */ `
      let i = group * ${ELEMENTS_A_GROUP} + lane;
      if (i >= p.count) { return; }
      ${call.body}`,
  });
