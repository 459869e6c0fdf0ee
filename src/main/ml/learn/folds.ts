// Which articles are held out together. News drifts and repeats itself, so a fold is a stretch of the library's order.

interface Placed {
  story: number;
  positives: number[];
}

/** Held-out scores take a number for each article and label, so a large library holds out only its last articles. */
const MOST_HELD_OUT_CELLS = 12_000_000;
const MOST_HELD_OUT = 40_000;
/** Where this share of tags given would be held out with most of their fellows, the order goes by tag and not by time. */
const BY_TAG_FROM = 0.25;

function goesByTag(articles: Placed[], folds: number[], count: number): boolean {
  const tallies = new Map<number, number[]>();
  articles.forEach(({ positives }, i) => {
    for (const label of positives) {
      if (!tallies.has(label))
        tallies.set(
          label,
          Array.from({ length: count + 1 }, () => 0),
        );
      tallies.get(label)![folds[i]! + 1]!++;
    }
  });
  let [bunched, all] = [0, 0];
  for (const [rest, ...held] of tallies.values()) {
    const total = held.reduce((a, b) => a + b, rest!);
    const spread = held.filter((own) => own > 0).length;
    all += total;
    if (Math.max(...held) > (0.4 + 0.6 / count) * total || spread < count) bunched += total;
  }
  return bunched > BY_TAG_FROM * all;
}

/** Each article's fold, or -1 for one that is never held out. The copies of a story stay together. */
export function foldsOf(articles: Placed[], count: number, labels: number, share = 1): number[] {
  const stories = [...new Set(articles.map(({ story }) => story))];
  const most = Math.min(MOST_HELD_OUT, MOST_HELD_OUT_CELLS / labels);
  const held = Math.ceil(stories.length * Math.min(share, most / articles.length));
  function dealt(foldAt: (place: number) => number): number[] {
    const foldOf = new Map(stories.map((story, place) => [story, foldAt(place)]));
    return articles.map(({ story }) => foldOf.get(story)!);
  }
  const first = stories.length - held;
  const stretches = dealt((place) => (place < first ? -1 : Math.floor(((place - first) * count) / held)));
  if (!goesByTag(articles, stretches, count)) return stretches;
  // The golden ratio spreads places evenly, and keeps in step with no pattern in the file.
  return dealt((place) => {
    const fold = Math.floor((((place * 0.618033988749895) % 1) * stories.length * count) / held);
    return fold < count ? fold : -1;
  });
}
