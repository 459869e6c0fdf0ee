// A fine-tuned blend stays a blend: each member learns on, and keeps its thresholds and its share of the vote.
import { countCells } from '../../../shared/examples';
import type { Settings } from '../../../shared/models';
import { aboveCuts, chooseCuts } from '../../ml/learn/thresholds';
import type { Article } from '../kinds/articles';
import type { Fit, FitJob, Parent } from '../kinds/kind';
import { linear } from '../kinds/linear';
import { fitNetworks, partsFor } from '../ranker/networks';
import { mix, packBlend, unpackBlend } from './blend';
import { phraseOf, withNames } from './names';

/** In logits: what a new tag's name adds, as that of a rare tag did when it was right half the time. */
const NEW_NAME_BONUS = 3;

export async function tuneBlend(job: FitJob<Settings>, parent: Parent): Promise<Fit> {
  const { labels } = job;
  const old = unpackBlend(parent);
  const inherited = <T>(values: ArrayLike<T>, own: (label: number) => T) =>
    parent.places.map((place, label) => values[place] ?? own(label));
  // A short fine-tuning does not teach a network a new tag, so the linear model speaks for it alone.
  const orZero = (values: ArrayLike<number>) => inherited(values, () => 0);

  const first = await linear.fit({ ...job, settings: linear.presets.default, parent: { ...parent, ...old.linear } });
  const ownCuts = chooseCuts(first.heldOut, countCells(first.heldOut.examples, labels.length));
  const cuts = inherited(old.linear.cuts, (label) => ownCuts[label]!);

  const parts = partsFor(first.heldOut.examples as Article[], labels.length);
  const members = [
    ...old.networks.map((network) => ({ ...network, kind: 'fmlg', settings: job.settings })),
    ...old.guests,
  ];
  const fits = await fitNetworks({ ...job, ...parts }, members);
  const tuned = fits.map(({ vocabulary, arrays }, i) => ({ vocabulary, arrays, cuts: orZero(members[i]!.cuts) }));
  const blend = {
    linear: { ...first, cuts },
    networks: tuned.slice(0, old.networks.length),
    shares: orZero(old.shares),
    guests: old.guests.map((guest, i) => ({
      ...guest,
      ...tuned[old.networks.length + i]!,
      shares: orZero(guest.shares),
    })),
    phrases: inherited(old.phrases, (label) => phraseOf(labels[label]!)),
    bonuses: inherited(old.bonuses, () => NEW_NAME_BONUS),
  };

  const { examples } = fits[0]?.heldOut ?? first.heldOut;
  const linearLogits = new Map(first.heldOut.examples.map(({ key }, i) => [key, first.heldOut.logits[i]!]));
  const margins = fits.map(({ heldOut }, i) => aboveCuts(heldOut.logits, tuned[i]!.cuts));
  const ofLinear = aboveCuts(
    examples.map(({ key }) => linearLogits.get(key)!),
    cuts,
  );
  const mixed = blend.guests.reduce(
    (soFar, { shares }, i) => mix(soFar, [margins[old.networks.length + i]!], shares),
    mix(ofLinear, margins.slice(0, old.networks.length), blend.shares),
  );
  const logits = withNames(
    mixed,
    examples.map(({ tokens }) => tokens),
    blend,
  );
  return {
    ...packBlend(blend),
    heldOut: { examples, logits },
    cuts: labels.map(() => 0),
    history: fits[0]?.history ?? [],
  };
}
