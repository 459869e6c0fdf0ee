// A linear model and any number of networks, stored and scored as one.
import type { Arrays } from '../training/tensors';
import type { Logits, Parameters, Scorer, StoredArray } from './kind';
import { withNames } from './names';
import { storedList } from './stored-list';

export interface Member extends Parameters {
  /** Its own thresholds. Members vote with their distances from these, which puts them on one footing. */
  cuts: ArrayLike<number>;
}

export interface Blend {
  linear: Member;
  networks: Member[];
  /** For each label, the networks' share of the vote. */
  shares: ArrayLike<number>;
  /** Each label's name as it is looked for, and what it adds to the score. */
  phrases: string[];
  bonuses: ArrayLike<number>;
}

export function packBlend({ linear, networks, shares, phrases, bonuses }: Blend): Parameters {
  const members = [linear, ...networks];
  const arrays = members.flatMap((member, place) =>
    Object.entries({ ...member.arrays, cuts: storedList(Float32Array.from(member.cuts)) }).map(
      ([name, array]): [string, StoredArray] => [`${place}/${name}`, array],
    ),
  );
  return {
    vocabulary: members.flatMap(({ vocabulary }) => vocabulary).concat(phrases),
    arrays: {
      ...Object.fromEntries(arrays),
      shares: storedList(Float32Array.from(shares)),
      bonuses: storedList(Float32Array.from(bonuses)),
      vocabularySizes: storedList(Int32Array.from(members, ({ vocabulary }) => vocabulary.length)),
    },
  };
}

export function unpackBlend({ vocabulary, arrays }: Parameters): Blend {
  let end = 0;
  const [linear, ...networks] = Array.from(arrays.vocabularySizes!.values, (size, place): Member => {
    const prefix = `${place}/`;
    const { cuts, ...own }: Arrays = Object.fromEntries(
      Object.entries(arrays).flatMap(([name, array]) =>
        name.startsWith(prefix) ? [[name.slice(prefix.length), array]] : [],
      ),
    );
    return { vocabulary: vocabulary.slice(end, (end += size)), arrays: own, cuts: cuts!.values };
  });
  return {
    linear: linear!,
    networks,
    shares: arrays.shares!.values,
    phrases: vocabulary.slice(end),
    bonuses: arrays.bonuses!.values,
  };
}

export const aboveCuts = (logits: Logits, cuts: ArrayLike<number>): Logits =>
  logits.map((row) => row.map((logit, label) => logit - cuts[label]!));

/** Takes margins. The networks count alike. */
export const mix = (linear: Logits, networks: Logits[], shares: ArrayLike<number>): Logits =>
  linear.map((row, article) =>
    row.map((margin, label) =>
      networks.reduce(
        (sum, network) => sum + (shares[label]! * (network[article]![label]! - margin)) / networks.length,
        margin,
      ),
    ),
  );

export function blendScorer(blend: Blend, linear: Scorer, networks: Scorer[]): Scorer {
  const score: Scorer['score'] = async (articles) => {
    const margins: Logits[] = [];
    for (const [i, network] of networks.entries())
      margins.push(aboveCuts(await network.score(articles), blend.networks[i]!.cuts));
    const mixed = mix(aboveCuts(await linear.score(articles), blend.linear.cuts), margins, blend.shares);
    return withNames(mixed, articles, blend.phrases, (_, label) => blend.bonuses[label]!);
  };

  const withoutEdges: Scorer['withoutEdges'] = async (article, label) => {
    const whole = (await score([article]))[0]![label]!;
    const logits = new Map<number, number>();
    for (const network of networks) {
      const own = (await network.score([article]))[0]![label]!;
      for (const { neighbour, logit } of await network.withoutEdges!(article, label))
        logits.set(
          neighbour,
          (logits.get(neighbour) ?? whole) + (blend.shares[label]! * (logit - own)) / networks.length,
        );
    }
    return [...logits].map(([neighbour, logit]) => ({ neighbour, logit }));
  };

  return {
    score,
    ...(networks[0]?.withoutEdges && { withoutEdges }),
    dispose: () => networks.forEach((network) => network.dispose()),
  };
}
