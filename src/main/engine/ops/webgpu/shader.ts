import * as tf from '@tensorflow/tfjs';
import type { DawnBackend } from './backend';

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

const pipelines = new Map<string, GPUComputePipeline>();

const backend = () => tf.backend() as DawnBackend;

/** A tensor for a shader to fill. */
export const blank = (shape: number[]): tf.Tensor =>
  tf.engine().makeTensorFromTensorInfo(backend().makeTensorInfo(shape, 'float32'));

export const integers = (values: Int32Array) => tf.tensor1d(values, 'int32');

/** Runs `body` in `groups` workgroups of `lanes` threads, with `group` and `lane` set. */
export function runGroups(
  groups: number,
  lanes: number,
  { reads, writes, sizes, floats, shared = '', body }: Call,
): void {
  const tensors = Object.entries({ ...reads, ...writes });
  const whole = Object.entries({ groups, ...sizes });
  const real = Object.entries(floats ?? {});
  const declare = ([name, { dtype }]: [string, tf.Tensor], i: number) =>
    `@group(0) @binding(${i}) var<storage, ${name in writes ? 'read_write' : 'read'}> ${name}: array<${dtype === 'int32' ? 'u32' : 'f32'}>;`;
  const code = /* wgsl */ `
    ${tensors.map(declare).join('\n')}
    struct Uniforms { ${[...whole.map(([name]) => `${name}: u32`), ...real.map(([name]) => `${name}: f32`)].join(', ')} }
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
  if (!pipelines.has(code)) {
    pipelines.set(
      code,
      device.createComputePipeline({ layout: 'auto', compute: { module: device.createShaderModule({ code }) } }),
    );
  }
  const uniforms = [
    ...whole.map(([, value]) => ({ type: 'uint32', data: [value] })),
    ...real.map(([, value]) => ({ type: 'float32', data: [value] })),
  ];
  const grid: [number, number] = [Math.min(groups, MOST_GROUPS_AN_AXIS), Math.ceil(groups / MOST_GROUPS_AN_AXIS)];
  backend().dispatch(
    pipelines.get(code)!,
    tensors.map(([, tensor]) => tensor),
    uniforms,
    grid,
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
