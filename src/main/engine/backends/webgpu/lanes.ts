// For kernels in which one workgroup takes one row.
export const LANES = 32;

export const ACROSS_LANES = /* wgsl */ `
  var<workgroup> partial: array<f32, ${LANES}>;
  // The sum and the maximum of the lanes' values.
  fn acrossLanes(lane: u32, value: f32) -> vec2f {
    partial[lane] = value;
    workgroupBarrier();
    var result = vec2f(partial[0]);
    for (var k = 1u; k < ${LANES}; k++) { result = vec2f(result.x + partial[k], max(result.y, partial[k])); }
    workgroupBarrier();
    return result;
  }`;
