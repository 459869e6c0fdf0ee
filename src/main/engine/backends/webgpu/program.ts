export interface Program {
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
  /** By the ids of their buffers. Making one costs more than all the rest of a dispatch. */
  bindGroups: Map<string, GPUBindGroup>;
}

/** Tensors, and then a block of uniforms whose place each dispatch gives. */
export function layoutsFor(device: GPUDevice, isWritten: boolean[]) {
  const bindings: GPUBufferBindingLayout[] = [
    ...isWritten.map((written) => ({ type: written ? 'storage' : 'read-only-storage' }) as const),
    { type: 'uniform', hasDynamicOffset: true },
  ];
  const layout = device.createBindGroupLayout({
    entries: bindings.map((buffer, binding) => ({ binding, buffer, visibility: GPUShaderStage.COMPUTE })),
  });
  return { layout, pipelineLayout: device.createPipelineLayout({ bindGroupLayouts: [layout] }) };
}
