import * as tf from '@tensorflow/tfjs';
import type { DawnBackend } from './backend';
import { layoutsFor, type Program } from './program';

const MOST_GROUPS_AN_AXIS = 32768;
const ELEMENTS_A_GROUP = 128;

interface Call {
  /** Each becomes an array of that name. Names must not repeat between the two. */
  reads: Record<string, tf.Tensor>;
  writes: Record<string, tf.Tensor>;
  /** Uniforms, seen as `p.name`. Unlike numbers written into the code, they change with no recompiling. */
  sizes?: Record<string, number>;
  floats?: Record<string, number>;
  /** The tensors that the code sees as arrays of `vec4f`. */
  vectors?: string[];
  /** Declarations outside `main`. */
  shared?: string;
  /** Called only to compile, since putting the text together costs more than a dispatch. */
  body: () => string;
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
export const mostLanes = () => backend().mostLanes;

export const gpuVendor = () => backend().vendor;

function compile(label: string, lanes: number, call: Call): Program {
  const { reads, writes, sizes, floats, vectors = [], shared = '', body } = call;
  const tensors = Object.entries({ ...reads, ...writes });
  const declare = ([name, { dtype }]: [string, tf.Tensor], i: number) =>
    `@group(0) @binding(${i}) var<storage, ${name in writes ? 'read_write' : 'read'}> ${name}: array<${vectors.includes(name) ? 'vec4f' : dtype === 'int32' ? 'u32' : 'f32'}>;`;
  const fields = (values: object | undefined, type: string) =>
    Object.keys(values ?? {})
      .map((name) => `${name}: ${type},`)
      .join(' ');
  const code = /* wgsl */ `
    ${tensors.map(declare).join('\n')}
    struct Uniforms { threads: u32, ${fields(sizes, 'u32')} ${fields(floats, 'f32')} }
    @group(0) @binding(${tensors.length}) var<uniform> p: Uniforms;
    ${COMMON}
    ${shared}
    @compute @workgroup_size(${lanes})
    fn main(@builtin(workgroup_id) groupId: vec3u, @builtin(local_invocation_index) lane: u32) {
      let group = groupId.y * ${MOST_GROUPS_AN_AXIS} + groupId.x;
      if (group * ${lanes} >= p.threads) { return; }
      ${body()}
    }`;
  const { device } = backend();
  const { layout, pipelineLayout } = layoutsFor(
    device,
    tensors.map(([name]) => name in writes),
  );
  const pipeline = device.createComputePipeline({
    label,
    layout: pipelineLayout,
    compute: { module: device.createShaderModule({ code }) },
  });
  return { pipeline, layout, bindGroups: new Map() };
}

function run(name: string, threads: number, lanes: number, call: Call): void {
  let program = programs.get(name);
  if (!program) programs.set(name, (program = compile(name, lanes, call)));
  const { reads, writes, sizes, floats } = call;
  const [gpu, groups] = [backend(), Math.ceil(threads / lanes)];
  const tensors: tf.Tensor[] = [];
  for (const key in reads) tensors.push(reads[key]!);
  for (const key in writes) tensors.push(writes[key]!);
  let at = gpu.uniformsStart();
  gpu.wholeUniforms[at++] = threads;
  for (const key in sizes) gpu.wholeUniforms[at++] = sizes[key]!;
  for (const key in floats) gpu.floatUniforms[at++] = floats[key]!;
  gpu.dispatch(program, tensors, [Math.min(groups, MOST_GROUPS_AN_AXIS), Math.ceil(groups / MOST_GROUPS_AN_AXIS), 1]);
}

/** Runs `body` in `groups` workgroups of `lanes` threads, with `group` and `lane` set. The same name must mean the same code. */
export const runGroups = (name: string, groups: number, lanes: number, call: Call) =>
  run(name, groups * lanes, lanes, call);

/** Runs `body` once for each `i` below `count`, which it sees as `p.threads`. */
export function runEach(name: string, count: number, call: Call): void {
  const body = () => /* wgsl */ `
    let i = group * ${ELEMENTS_A_GROUP} + lane;
    if (i >= p.threads) { return; }
    ${call.body()}`;
  run(name, count, ELEMENTS_A_GROUP, programs.has(name) ? call : { ...call, body });
}
