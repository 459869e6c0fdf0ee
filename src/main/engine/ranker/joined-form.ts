// How a model stores the general pass beside the library's own, and how the two make one chance.
// A model with no general pass is its own pass and nothing more.
import { LANGUAGES, type Language } from '../../ml/text/language';
import type { Label } from '../../ml/metrics/measure';
import { NO_TAG } from '../kinds/foreign-text';
import type { Parameters } from '../kinds/kind';
import { floatsIn, integersIn, storedLists } from '../kinds/stored-list';
import { pickKeys, prefixed, unprefixed, type Arrays } from '../nn/training/arrays';

export const GENERAL = 'general/';
/** A panel has a say for each example of a tag, and this much for its name. */
const SAY_OF_A_NAME = 0.1;
/** In log-odds: as high as the general pass goes, and far below any threshold. */
const [SUREST, HOPELESS] = [4, -3];

export interface StoredPanel {
  language: Language;
  arrays: Arrays;
  /** For each of the model's labels, its place in the panel, or -1. */
  places: number[];
  /** Whether it came with a colleague's model, whose articles this library lacks. */
  isInherited: boolean;
}

export interface Joining {
  /** For each of the model's labels: its place in the own pass or -1, and that pass's share of the say. */
  places: number[];
  shares: number[];
  /** The own pass's thresholds and confidences. */
  labels: Omit<Label, 'name'>[];
}

export const isJoined = ({ arrays }: Pick<Parameters, 'arrays'>) => Boolean(arrays[`${GENERAL}places`]);

export const withoutGeneralPass = ({ vocabulary, arrays }: Parameters): Parameters => ({
  vocabulary,
  arrays: pickKeys(arrays, (name) => !name.includes(GENERAL)),
});

export const packJoining = ({ places, shares, labels }: Joining) =>
  prefixed(
    GENERAL,
    storedLists({
      places: new Int32Array(places),
      shares: new Float32Array(shares),
      labels: new Float32Array(
        labels.flatMap(({ trainCount, cut, calibration }) => [
          trainCount,
          cut,
          calibration?.slope ?? 1,
          calibration?.offset ?? 0,
        ]),
      ),
    }),
  );

export function joiningIn(all: Arrays): Joining {
  const arrays = unprefixed(GENERAL, all);
  const [places, values] = [[...integersIn(arrays, 'places')], floatsIn(arrays, 'labels')];
  const labels = Array.from({ length: values.length / 4 }, (_, own) => {
    const [trainCount = 0, cut = 0, slope = 1, offset = 0] = values.subarray(4 * own);
    return { trainCount, cut, calibration: { slope, offset } };
  });
  return { places, shares: [...floatsIn(arrays, 'shares', places.length)], labels };
}

/** The model's labels in the own pass's order. One that it no longer has has no name. */
export function ownLabelsOf(arrays: Arrays, labels: { name: string }[]): { name: string }[] {
  if (!isJoined({ arrays })) return labels;
  const joining = joiningIn(arrays);
  return joining.labels.map((_, place) => labels[joining.places.indexOf(place)] ?? { name: '' });
}

export const packPanels = (panels: StoredPanel[]) =>
  Object.assign(
    {},
    ...panels.map(({ language, arrays, places, isInherited }, place) =>
      prefixed(`${GENERAL}panel${place}/`, {
        ...arrays,
        ...storedLists({
          places: new Int32Array(places),
          kind: Int32Array.of(LANGUAGES.indexOf(language), Number(isInherited)),
        }),
      }),
    ),
  ) as Arrays;

export function panelsIn(all: Arrays): StoredPanel[] {
  const panels: StoredPanel[] = [];
  while (all[`${GENERAL}panel${panels.length}/kind`]) {
    const arrays = unprefixed(`${GENERAL}panel${panels.length}/`, all);
    const [language, isInherited] = integersIn(arrays, 'kind');
    panels.push({
      language: LANGUAGES[language!]!,
      arrays,
      places: [...integersIn(arrays, 'places')],
      isInherited: isInherited === 1,
    });
  }
  return panels;
}

function ownLogOdds({ places, labels }: Joining, own: Float32Array | undefined, label: number): number | undefined {
  const place = places[label]!;
  if (own === undefined || own[0] === NO_TAG || place < 0) return undefined;
  const { cut, calibration } = labels[place]!;
  return (calibration?.slope ?? 1) * (own[place]! - cut) + (calibration?.offset ?? 0);
}

/** Most articles are so far from an archive's few scarce tags that the general pass need not read them. */
export const needsGeneralPass = (joining: Joining, own: Float32Array | undefined) =>
  joining.shares.some((share, label) => {
    const logOdds = ownLogOdds(joining, own, label);
    return logOdds === undefined || (share < 1 && share * logOdds + (1 - share) * SUREST > HOPELESS);
  });

/** One article's log-odds, from the own pass's logits and those of the panels for its language. */
export function joinedLogits(
  joining: Joining,
  own: Float32Array | undefined,
  heard: { panel: StoredPanel; logits: Float32Array }[],
): Float32Array {
  const joined = new Float32Array(joining.places.length);
  for (let label = 0; label < joined.length; label++) {
    let [sum, say] = [0, 0];
    for (const { panel, logits } of heard) {
      const place = panel.places[label]!;
      if (place < 0) continue;
      const weight = SAY_OF_A_NAME + panel.arrays.examples!.values[place]!;
      sum += weight * logits[place]!;
      say += weight;
    }
    const general = say > 0 ? sum / say : NO_TAG;
    const ofOwn = ownLogOdds(joining, own, label);
    const share = say > 0 ? joining.shares[label]! : 1;
    joined[label] = ofOwn === undefined ? general : share * ofOwn + (1 - share) * general;
  }
  return joined;
}
