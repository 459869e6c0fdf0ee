import type { KindDescription, Settings } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import type { Kind } from './kind';

interface Entry {
  /** Whether it runs on a TensorFlow.js backend. */
  neural: boolean;
  load(): Promise<Kind>;
}

export const DEFAULT_KIND = 'auto';

const KINDS = new Map<string, Entry>([
  ['auto', { neural: true, load: async () => (await import('./auto')).auto }],
  ['fmlg', { neural: true, load: async () => (await import('./fmlg')).fmlg }],
  ['linear', { neural: false, load: async () => (await import('./linear')).linear }],
]);

const KIND_NAMES = [...KINDS.keys()];

export function kindEntry(kind: string): Entry {
  const entry = KINDS.get(kind);
  if (!entry) throw new Problem('unknownKind', { kind, known: KIND_NAMES.join(', ') });
  return entry;
}

export const describeKinds = (): Promise<KindDescription[]> =>
  Promise.all(
    KIND_NAMES.map(async (kind) => ({
      kind,
      isDefault: kind === DEFAULT_KIND,
      presets: (await kindEntry(kind).load()).presets,
    })),
  );

/** Lays the user's settings over the preset that they name, and checks the result. */
export async function resolveSettings(kind: string, { preset = 'default', ...chosen }: Settings): Promise<Settings> {
  const { presets, settings: schema } = await kindEntry(kind).load();
  if (preset !== 'default' && preset !== 'paper') {
    throw new Problem('badSetting', { setting: 'preset', value: preset, cause: 'expected default or paper' });
  }
  const known = Object.keys(presets.default);
  const unknown = Object.keys(chosen).find((setting) => !known.includes(setting));
  if (unknown !== undefined) {
    throw new Problem('unknownSetting', { kind, setting: unknown, known: ['preset', ...known].join(', ') });
  }
  const parsed = schema.safeParse({ ...presets[preset], ...chosen });
  if (parsed.success) return { preset, ...parsed.data };
  const { path, message } = parsed.error.issues[0]!;
  const setting = String(path[0]);
  throw new Problem('badSetting', { setting, value: chosen[setting] ?? '', cause: message });
}
