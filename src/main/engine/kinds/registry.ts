import { z } from 'zod';
import type { KindDescription, Settings } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { isExclusive, withExclusive } from './exclusive';
import { SINGLE_KINDS, type Entry } from './single-kinds';

export const DEFAULT_KIND = 'auto';
/** Other kinds are compared with it. */
export const BASELINE_KIND = 'linear';

/** Whether it has the general pass, which needs no example of a tag. */
export const learnsFromNames = (kind: string, settings: Settings) => kind === DEFAULT_KIND && !isExclusive(settings);

const KINDS = new Map<string, Entry>([
  ['auto', { neural: true, encoder: 'tried', load: async () => (await import('../ranker/auto')).auto }],
  ...SINGLE_KINDS,
]);

const KIND_NAMES = [...KINDS.keys()];

export function kindEntry(kind: string): Entry {
  const entry = KINDS.get(kind);
  if (!entry) throw new Problem('unknownKind', { kind, known: KIND_NAMES.join(', ') });
  return { ...entry, load: async () => withExclusive(await entry.load()) };
}

export const describeKinds = (): Promise<KindDescription[]> =>
  Promise.all(
    KIND_NAMES.map(async (kind) => {
      const { encoder, load } = kindEntry(kind);
      const { presets, settings } = await load();
      const choices = Object.entries(settings.shape).flatMap(([name, schema]): [string, string[]][] =>
        schema instanceof z.ZodEnum ? [[name, schema.options.map(String)]] : [],
      );
      return { kind, isDefault: kind === DEFAULT_KIND, encoder, presets, choices: Object.fromEntries(choices) };
    }),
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
  if (parsed.success) return { preset, ...(parsed.data as Settings) };
  const { path, message } = parsed.error.issues[0]!;
  const setting = String(path[0]);
  throw new Problem('badSetting', { setting, value: chosen[setting] ?? '', cause: message });
}
