import { shuffled, type Random } from './random';

/** A tag's first examples always train: they are too few to spare. */
const ALWAYS_TRAIN_FIRST = 5;

/** Stories with no label are dealt as if this were theirs. */
export const NO_LABEL = -1;

export interface Story {
  labels: number[];
  /** The part that the story is already bound to, if any. */
  part?: number;
}

/** Binds to part 0 the stories that give a label its first examples there. `before` counts those that it has already. */
export function pinFirstExamples<S extends Story>(stories: S[], before?: Map<number, number>): S[] {
  const counts = new Map(before);
  const count = ({ labels }: Story) => labels.forEach((label) => counts.set(label, (counts.get(label) ?? 0) + 1));
  stories.filter(({ part }) => part === 0).forEach(count);
  return stories.map((story) => {
    const needed = story.labels.some((label) => (counts.get(label) ?? 0) < ALWAYS_TRAIN_FIRST);
    if (story.part !== undefined || !needed) return story;
    count(story);
    return { ...story, part: 0 };
  });
}

/**
 * Deals stories into parts so that every label is spread in the given shares.
 * Stories with the rarest labels go first, each to the part that most lacks that label.
 * `before` counts each label's stories that are in each part already.
 */
export function stratify(stories: Story[], shares: number[], random: Random, before?: Map<number, number[]>): number[] {
  const labelsOf = stories.map(({ labels }) => (labels.length > 0 ? labels : [NO_LABEL]));
  const totals = new Map<number, number>();
  for (const label of labelsOf.flat()) totals.set(label, (totals.get(label) ?? 0) + 1);
  const lacking = new Map(
    [...totals].map(([label, total]) => {
      const had = before?.get(label) ?? [];
      const all = had.reduce((a, b) => a + b, total);
      return [label, shares.map((share, part) => share * all - (had[part] ?? 0))];
    }),
  );

  const parts = stories.map(({ part }) => part ?? -1);
  const place = (story: number, part: number) => {
    parts[story] = part;
    for (const label of labelsOf[story]!) lacking.get(label)![part]!--;
  };
  stories.forEach(({ part }, story) => part !== undefined && place(story, part));

  const rarest = labelsOf.map((labels) => labels.reduce((a, b) => (totals.get(b)! < totals.get(a)! ? b : a)));
  const open = shuffled(stories.keys(), random).filter((story) => parts[story] === -1);
  for (const story of open.sort((a, b) => totals.get(rarest[a]!)! - totals.get(rarest[b]!)!)) {
    const lacks = lacking.get(rarest[story]!)!;
    const most = Math.max(...lacks);
    const tied = [...lacks.keys()].filter((part) => lacks[part]! > most - 1e-9);
    place(story, tied[Math.floor(random() * tied.length)]!);
  }
  return parts;
}
