export const backends = {
  backendUnavailable: 'The {{backend}} backend cannot be used: {{cause}}',
  engineCrashed: 'The engine stopped unexpectedly: {{cause}}',
  outOfMemory: 'The computer ran out of memory. Close other programs, or lower maxTokens.',
  resumedWithSmallerBatch: 'Memory ran out, so training went on from its checkpoint with batches of {{batchSize}}.',
  resumedOnBackend: 'The {{from}} backend failed, so training went on from its checkpoint on {{to}}.',
  cudaNeedsLinux: 'It exists only for Linux. On this system, the GPU is reached through WebGPU.',
  cudaNoDriver: 'No NVIDIA driver was found. It needs an NVIDIA card with its driver, CUDA 12 and cuDNN 9.',
  cudaNoLibraries:
    'TensorFlow found no usable GPU. Install CUDA 12, cuDNN 9 and a C++ compiler, then run: tagwire setup',
  nativeNotInstalled: 'Native TensorFlow is not installed. If you installed Tagwire with npm, run: tagwire setup',
  nativeMissing: 'Native TensorFlow does not load ({{cause}}). Run: tagwire setup',
  webgpuMissing: 'The WebGPU library does not load ({{cause}}). Install Tagwire again.',
  webgpuNoAdapter: 'No graphics card was found. Install or update its driver (on Linux, the Vulkan driver).',
  webgpuSoftwareOnly: 'Only a software renderer was found ({{device}}). Install the graphics card’s own driver.',
  selfCheckFailed: 'It gave wrong numbers in a self-check. Update the device’s driver.',
  backendCrashed: 'It crashed or hung while starting ({{cause}}). Update the device’s driver.',
} as const;
