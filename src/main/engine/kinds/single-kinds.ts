import type { Kind } from './kind';

export interface Entry {
  /** Whether it runs on a TensorFlow.js backend. */
  neural: boolean;
  /** Whether it uses a pretrained encoder. */
  encoder?: 'needed' | 'tried';
  load(): Promise<Kind>;
}

/** Every kind but `auto`, which is built from them. */
export const SINGLE_KINDS = new Map<string, Entry>([
  ['linear', { neural: false, load: async () => (await import('./linear')).linear }],
  ['fmlg', { neural: true, load: async () => (await import('./fmlg')).fmlg }],
  ['csgat', { neural: true, load: async () => (await import('./csgat')).csgat }],
  ['tmllgcn', { neural: true, load: async () => (await import('./tmllgcn')).tmllgcn }],
  ['lbgcn', { neural: true, encoder: 'needed', load: async () => (await import('./lbgcn')).lbgcn }],
  ['lrgcn', { neural: true, encoder: 'needed', load: async () => (await import('./lbgcn')).lrgcn }],
  ['lwan', { neural: true, load: async () => (await import('./lwan')).lwan }],
  ['caml', { neural: true, load: async () => (await import('./caml')).caml }],
  ['zacnn', { neural: true, load: async () => (await import('./zacnn')).zacnn }],
]);
