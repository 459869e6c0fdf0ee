// Other kinds that `auto` tries on top of its blend, and keeps only where they help on held-out articles.
import { z } from 'zod';
import { settingsSchema, type Budget, type Settings } from '../../../shared/models';
import { pickKeys } from '../nn/training/arrays';
import type { Parameters } from '../kinds/kind';
import { SINGLE_KINDS } from '../kinds/single-kinds';

export const invitationSchema = z.object({ kind: z.enum(['lbgcn', 'tmllgcn', 'csgat']), settings: settingsSchema });
export type Invitation = z.infer<typeof invitationSchema>;

export const kindOf = ({ kind }: Pick<Invitation, 'kind'>) => SINGLE_KINDS.get(kind)!.load();

/** Its settings come from a model file, so they are checked. */
export async function loadGuest(guest: Invitation & Parameters) {
  const kind = await kindOf(guest);
  return kind.load(guest, kind.settings.parse(guest.settings) as Settings);
}

/** Of `auto`'s settings, those that mean the same to every guest. */
const PASSED_ON = [
  'epochs',
  'batchSize',
  'maxTokens',
  'leastArticles',
  'stopWords',
  'wordVectors',
  'vectorSize',
  'exclusive',
];

export function invitations(settings: Settings & { budget: Budget }, hasEncoder: boolean): Promise<Invitation[]> {
  const passedOn = pickKeys(settings, (name) => PASSED_ON.includes(name));
  const wanted: Invitation[] = [
    ...(hasEncoder ? [{ kind: 'lbgcn' as const, settings: { frozenLayers: 'all' } }] : []),
    ...(settings.budget === 'thorough' ? (['tmllgcn', 'csgat'] as const).map((kind) => ({ kind, settings: {} })) : []),
  ];
  return Promise.all(
    wanted.map(async (guest) => ({
      ...guest,
      settings: { ...(await kindOf(guest)).presets.default, ...passedOn, ...guest.settings },
    })),
  );
}
