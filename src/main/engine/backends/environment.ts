import type { BackendName } from '../../../shared/models';

/** Native libraries read these as the process starts, so they are set by whoever starts it. */
export const environmentFor = (backend?: BackendName): NodeJS.ProcessEnv => ({
  TF_CPP_MIN_LOG_LEVEL: '2',
  TF_FORCE_GPU_ALLOW_GROWTH: 'true',
  // Newer NVIDIA cards would round products to ten bits, and a model must score the same on every backend.
  NVIDIA_TF32_OVERRIDE: '0',
  ...(process.platform === 'linux' && process.arch === 'x64' && { TF_ENABLE_ONEDNN_OPTS: '1' }),
  // glibc would give each large tensor back to the system, and fault its pages in again a step later.
  MALLOC_MMAP_MAX_: '0',
  MALLOC_TRIM_THRESHOLD_: String(2 ** 29),
  MALLOC_ARENA_MAX: '1',
  GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1',
  ...(backend === 'cpu' && { CUDA_VISIBLE_DEVICES: '-1' }),
});
