import { eng } from 'stopword';
import type { Sentence, Sentences } from './sentences';

/** Two sentences that share this much are versions of each other. */
const TWINS_FROM = 0.5;
/** Of the shorter story, and of the longer one's opening of the same length. */
const MUST_SHARE = 0.7;
/** Of a headline's words, the share that a copy must have somewhere. */
const HEADLINE_SHARE = 0.3;
/** An outlet's repeat is at least this share of its other version's length. */
const REPEAT_LENGTH = 0.8;
/** In a text this short, any word may be what it is about. */
const FLASH = { words: 25, characters: 120 };

/** What a rewrite may change without changing the news. */
const FILLER = new Set([
  ...eng.filter((word) => !/^(up|down|over|under|before|after|more|most|never)$/.test(word)),
  ...'says say told reported reports its s inc corp co ltd plc percent pct per cent'.split(' '),
  ...Array.from('的了在是于为与和及其该之将已也并等对据称表示说道报消息讯电悉'),
]);

const isFigure = (unit: string) => /^-?\d/.test(unit);
const isChinese = (unit: string) => /^\p{Script=Han}/u.test(unit);
const stem = (unit: string) => (isFigure(unit) ? unit : unit.replace(/(?<=\w{3})(ing|ed|es|s|e)$/, ''));
const unitsOf = (sentences: Sentence[]) => sentences.flatMap(({ units }) => units);

function shared(a: string[], b: string[]): number {
  const others = new Set(b);
  return a.filter((unit) => others.has(unit)).length;
}

/** The units that a sentence has and the other text lacks, of those that could make it other news. */
function ownUnits({ units, names }: Sentence, other: string[], isFlash: boolean, isLead: boolean): string[] {
  const theirs = new Set(other.map(stem));
  const tells = (unit: string) => isFigure(unit) || names.has(unit) || isFlash || (isLead && isChinese(unit));
  return units.filter((unit) => !theirs.has(stem(unit)) && !FILLER.has(unit) && tells(unit));
}

function figuresAgree(a: Sentence, b: Sentence): boolean {
  const [fewer, more] = [a, b].map(({ units }) => units.filter(isFigure)).sort((x, y) => x.length - y.length) as [
    string[],
    string[],
  ];
  let next = 0;
  return fewer.every((figure) => (next = more.indexOf(figure, next) + 1) > 0);
}

/** Whether two versions of a sentence put different names or figures in the same frame. */
function contradict(a: Sentence, b: Sentence, isFlash: boolean, isLead: boolean): boolean {
  const own = [ownUnits(a, b.units, isFlash, isLead), ownUnits(b, a.units, isFlash, isLead)];
  if (!figuresAgree(a, b) || own.every((units) => units.length > 0)) return true;
  // 中国银行 and 中国建设银行: a flash's addition is harmless only at its end.
  const [shorter, longer] = a.units.length <= b.units.length ? [a, b] : [b, a];
  const added = ownUnits(
    { ...longer, units: longer.units.slice(0, shorter.units.length) },
    shorter.units,
    isFlash,
    isLead,
  );
  return isFlash && added.length > 0;
}

function twinOf({ units }: Sentence, others: Sentence[]): Sentence | undefined {
  const rated = others.map((other) => ({
    other,
    common: Math.min(shared(units, other.units), shared(other.units, units)),
  }));
  const likeness = ({ other, common }: (typeof rated)[number]) => (2 * common) / (units.length + other.units.length);
  const best = rated.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
  return best.common >= TWINS_FROM * units.length ? best.other : undefined;
}

/** Whether a headline has anything to do with another story. A paywall's notice is the same body under any headline. */
function isAbout({ headline }: Sentences, other: Sentences): boolean {
  const own = headline.units.filter((unit) => !FILLER.has(unit)).map(stem);
  return shared(own, unitsOf([other.headline, ...other.sentences]).map(stem)) >= HEADLINE_SHARE * own.length;
}

/** Headlines are often rewritten, so they count only where they share a frame and name what the other story lacks. */
function headlinesContradict(a: Sentences, b: Sentences, isFlash: boolean): boolean {
  if (!twinOf(a.headline, [b.headline]) || !twinOf(b.headline, [a.headline])) return !isAbout(a, b) || !isAbout(b, a);
  const lacking = (own: Sentences, other: Sentences) =>
    ownUnits(own.headline, unitsOf([other.headline, ...other.sentences]), isFlash, true).length > 0;
  return lacking(a, b) && lacking(b, a);
}

/** Whether two articles are copies of one story. In doubt they are not, since a hidden story is worse than a double. */
export function isSameStory(a: Sentences, b: Sentences): boolean {
  const [shorter, longer] = [a, b].sort((x, y) => unitsOf(x.sentences).length - unitsOf(y.sentences).length) as [
    Sentences,
    Sentences,
  ];
  const units = unitsOf(shorter.sentences);
  if (units.length === 0) return false;
  const isFlash = units.length < (units.some(isChinese) ? FLASH.characters : FLASH.words);
  const others = [...longer.sentences, longer.headline];

  let common = 0;
  for (const [index, sentence] of shorter.sentences.entries()) {
    const twin = twinOf(sentence, others);
    // Stories that open differently share only boilerplate.
    if (twin ? contradict(sentence, twin, isFlash, index === 0) : index === 0 && sentence.units.length > 8)
      return false;
    if (twin) common += shared(sentence.units, twin.units);
  }
  const sameHeadline = a.headline.units.join() === b.headline.units.join();
  // A few words under different headlines, such as "Read more", are not the story.
  if (!sameHeadline && units.length < 12 && a.headline.units.length * b.headline.units.length > 0)
    return Boolean(twinOf(a.headline, [b.headline])) && !contradict(a.headline, b.headline, true, true);
  return common >= MUST_SHARE * units.length && !headlinesContradict(a, b, isFlash);
}

/** Whether an outlet ran one story twice. With more to say or another headline, it is a follow-up. */
export function isRepeat(a: Sentences, b: Sentences): boolean {
  const lengths = [a, b].map(({ sentences }) => unitsOf(sentences).length);
  const lacksHeadline = a.headline.units.length * b.headline.units.length === 0;
  const isSameBody = unitsOf(a.sentences).join() === unitsOf(b.sentences).join();
  return (
    Math.min(...lengths) >= REPEAT_LENGTH * Math.max(...lengths) &&
    (lacksHeadline || isSameBody || twinOf(a.headline, [b.headline]) !== undefined) &&
    isSameStory(a, b)
  );
}

/** Whether two texts begin by naming different people or companies. One Chinese character may be only a typo. */
export function opensWithOtherNames({ sentences: [a] }: Sentences, { sentences: [b] }: Sentences): boolean {
  const hasOwnName = (own: Sentence, other: Sentence) =>
    ownUnits(own, other.units, false, true)
      .filter((unit) => !isFigure(unit))
      .join('').length > 1;
  return a !== undefined && b !== undefined && hasOwnName(a, b) && hasOwnName(b, a);
}
