// The first release's `auto`: a linear model, any number of FMLG networks and any guests, stored and scored as one.
import { z } from 'zod';
import { settingsSchema, type Settings } from '../../../shared/models';
import type { Logits } from '../../ml/examples';
import { aboveCuts } from '../../ml/learn/thresholds';
import type { Parameters, Scorer } from '../kinds/kind';
import { linear as linearKind } from '../kinds/linear';
import { storedList } from '../kinds/stored-list';
import { prefixed, unprefixed, type Arrays } from '../nn/training/arrays';
import { loadNetwork } from '../ranker/networks';
import { withNames } from './names';

const guestSchema = z.object({ kind: z.enum(['lbgcn', 'tmllgcn', 'csgat']), settings: settingsSchema });

export const isBlend = ({ arrays }: Parameters) => Boolean(arrays.vocabularySizes);

interface Member extends Parameters {
  /** Its own thresholds. Members vote with their distances from these, which puts them on one footing. */
  cuts: ArrayLike<number>;
}

interface Guest extends Member, z.infer<typeof guestSchema> {
  /** For each label, its share of the vote beside all that come before it. */
  shares: ArrayLike<number>;
}

interface Blend {
  linear: Member;
  networks: Member[];
  /** For each label, the networks' share of the vote. */
  shares: ArrayLike<number>;
  guests: Guest[];
  /** Each label's name as it is looked for, and what it adds to the score. */
  phrases: string[];
  bonuses: ArrayLike<number>;
}

const floats = (values: ArrayLike<number>) => storedList(Float32Array.from(values));

/** A guest is stored as a member that has shares, and whose first word says how it was trained. */
const asMember = ({ kind, settings, vocabulary, arrays, cuts, shares }: Guest): Member => ({
  // Where the word vectors lay is of no use once they are learned, and tells of the analyst's computer.
  vocabulary: [JSON.stringify({ kind, settings: { ...settings, wordVectors: '' } }), ...vocabulary],
  arrays: { ...arrays, shares: floats(shares) },
  cuts,
});

const asGuest = ({ vocabulary: [invitation, ...vocabulary], arrays: { shares, ...arrays }, cuts }: Member): Guest => ({
  ...guestSchema.parse(JSON.parse(invitation!)),
  vocabulary,
  arrays,
  cuts,
  shares: shares!.values,
});

export function packBlend({ linear, networks, shares, guests, phrases, bonuses }: Blend): Parameters {
  const members = [linear, ...networks, ...guests.map(asMember)];
  const ofMembers = members.map(({ arrays, cuts }, place) => prefixed(`${place}/`, { ...arrays, cuts: floats(cuts) }));
  return {
    vocabulary: members.flatMap(({ vocabulary }) => vocabulary).concat(phrases),
    arrays: {
      ...(Object.assign({}, ...ofMembers) as Arrays),
      shares: floats(shares),
      bonuses: floats(bonuses),
      vocabularySizes: storedList(Int32Array.from(members, ({ vocabulary }) => vocabulary.length)),
    },
  };
}

export function unpackBlend({ vocabulary, arrays }: Parameters): Blend {
  let end = 0;
  const [linear, ...others] = Array.from(arrays.vocabularySizes!.values, (size, place): Member => {
    const { cuts, ...own } = unprefixed(`${place}/`, arrays);
    return { vocabulary: vocabulary.slice(end, (end += size)), arrays: own, cuts: cuts!.values };
  });
  return {
    linear: linear!,
    networks: others.filter((member) => !member.arrays.shares),
    shares: arrays.shares!.values,
    guests: others.filter((member) => member.arrays.shares).map(asGuest),
    phrases: vocabulary.slice(end),
    bonuses: arrays.bonuses!.values,
  };
}

/** Takes margins. The others count alike. */
export const mix = (base: Logits, others: Logits[], shares: ArrayLike<number>): Logits =>
  base.map((row, article) =>
    row.map((margin, label) =>
      others.reduce(
        (sum, other) => sum + (shares[label]! * (other[article]![label]! - margin)) / others.length,
        margin,
      ),
    ),
  );

export async function loadBlend(parameters: Parameters, settings: Settings): Promise<Scorer> {
  const blend = unpackBlend(parameters);
  const linear = await linearKind.load(blend.linear, linearKind.presets.default);
  const networks = await Promise.all(blend.networks.map((own) => loadNetwork({ ...own, kind: 'fmlg', settings })));
  const guests = await Promise.all(blend.guests.map(loadNetwork));

  const score: Scorer['score'] = async (articles) => {
    const marginsOf = async (scorer: Scorer, { cuts }: Member) => aboveCuts(await scorer.score(articles), cuts);
    const margins: Logits[] = [];
    for (const [i, network] of blend.networks.entries()) margins.push(await marginsOf(networks[i]!, network));
    let mixed = mix(await marginsOf(linear, blend.linear), margins, blend.shares);
    for (const [i, guest] of blend.guests.entries())
      mixed = mix(mixed, [await marginsOf(guests[i]!, guest)], guest.shares);
    return withNames(mixed, articles, blend);
  };

  const withoutEdges: Scorer['withoutEdges'] = async (article, label) => {
    const whole = (await score([article]))[0]![label]!;
    const say = blend.guests.reduce(
      (left, { shares }) => left * (1 - shares[label]!),
      blend.shares[label]! / networks.length,
    );
    const logits = new Map<number, number>();
    for (const network of networks) {
      const own = (await network.score([article]))[0]![label]!;
      for (const { neighbour, logit } of await network.withoutEdges!(article, label))
        logits.set(neighbour, (logits.get(neighbour) ?? whole) + say * (logit - own));
    }
    return [...logits].map(([neighbour, logit]) => ({ neighbour, logit }));
  };

  return {
    score,
    ...(networks[0]?.withoutEdges && { withoutEdges }),
    dispose: () => [...networks, ...guests].forEach((scorer) => scorer.dispose()),
  };
}
