// A font with no bold face is made bold by printing the same text again, slightly shifted: by line, by word or by character.

/** A stretch of text on a PDF's page. */
export interface Run {
  str: string;
  /** Its last two numbers are where it begins. */
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

/** As a share of the type's size. The narrowest letters are wider than this, so a double "l" stays. */
const SHIFT = 0.15;
/** A text is compared with this many of its earlier places. */
const MOST_COMPARED = 500;

const placeOf = ({ transform: [, , , , x = 0, y = 0] }: Run) => ({ x, y });

/** How many of a run's first characters are printed over the end of the run before it. */
function overlapOf(previous: Run, run: Run): number {
  const [before, own] = [placeOf(previous), placeOf(run)];
  const covered = before.x + previous.width - own.x;
  const shift = SHIFT * run.height;
  if (Math.abs(own.y - before.y) > shift || covered <= shift || own.x < before.x - shift) return 0;
  const misfit = (count: number) => Math.abs(Math.log((count * run.width) / run.str.length / covered));
  let best = 0;
  for (let count = 1; count <= Math.min(previous.str.length, run.str.length); count++)
    if (previous.str.endsWith(run.str.slice(0, count)) && misfit(count) < Math.min(1, misfit(best))) best = count;
  return best;
}

/** A page's text, with what is printed twice given once. */
export function withoutOverprint(runs: Run[]): string {
  const printed = new Map<string, Run[]>();
  const pieces: string[] = [];
  let previous: Run | undefined;
  let afterRepeat = false;
  for (const run of runs) {
    const words = run.str.trim();
    const { x, y } = placeOf(run);
    const earlier = printed.get(words) ?? [];
    const isRepeat: boolean = words
      ? earlier
          .slice(-MOST_COMPARED)
          .map(placeOf)
          .some((place) => Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) < SHIFT * run.height)
      : afterRepeat && /\s$/.test(pieces.at(-1) ?? '');
    if (!isRepeat && run.str) pieces.push(words && previous ? run.str.slice(overlapOf(previous, run)) : run.str);
    if (run.hasEOL && !(isRepeat && pieces.at(-1) === '\n')) pieces.push('\n');
    if (!words) continue;
    [previous, afterRepeat] = [run, isRepeat];
    if (!isRepeat && earlier.push(run) === 1) printed.set(words, earlier);
  }
  return pieces.join('');
}
