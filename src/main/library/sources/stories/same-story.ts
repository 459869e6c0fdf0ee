import { eng } from 'stopword';
import type { Text } from '../../../../shared/examples';
import { MOST_CHARACTERS, type Sentences } from './sentences';
import { countShared, type Sentence } from './units';

/** Two sentences that share this much are versions of each other. */
const TWINS_FROM = 0.5;
/** Of the shorter story, and of the longer one's opening of the same length. */
const MUST_SHARE = 0.7;
/** Of a headline's words, the share that a copy must have somewhere. */
const HEADLINE_SHARE = 0.3;
/** An outlet's repeat is at least this share of its other version's length. */
const REPEAT_LENGTH = 0.8;
const DATELINE_CHARACTERS = 40;
/** In a text this short, any word may be what it is about. */
const FLASH = { words: 25, characters: 120 };

/** What a rewrite may change without changing the news. */
const FILLER = new Set([
  ...eng.filter((word) => !/^(up|down|over|under|before|after|more|most|never)$/.test(word)),
  ...'says say told reported reports its s inc corp co ltd plc percent pct per cent'.split(' '),
  ...Array.from('的了在是于为与和及其该之将已也并等对据称表示说道报消息讯电悉'),
]);

const isFigure = (unit: string) => unit < ':';
const isChinese = (unit: string) => /^\p{Script=Han}/u.test(unit);
const stem = (unit: string) =>
  unit.length < 4 || isFigure(unit) ? unit : unit.replace(/(?<=\w{3})(ing|ed|es|s|e)$/, '');
const saidIn = ({ units, attribution = [] }: Sentence) => units.concat(attribution);
const allUnitsOf = ({ headline, sentences, units }: Sentences) =>
  headline.units.concat(units, sentences[0]?.attribution ?? []);
const isSame = (a: string[], b: string[]) => a.length === b.length && a.every((unit, i) => unit === b[i]);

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
  const own = [ownUnits(a, saidIn(b), isFlash, isLead), ownUnits(b, saidIn(a), isFlash, isLead)];
  if (!figuresAgree(a, b) || own.every((units) => units.length > 0)) return true;
  // 中国银行 and 中国建设银行: a flash's addition is harmless only at its end.
  const [shorter, longer] = a.units.length <= b.units.length ? [a, b] : [b, a];
  const added = ownUnits(
    { ...longer, units: longer.units.slice(0, shorter.units.length) },
    saidIn(shorter),
    isFlash,
    isLead,
  );
  return isFlash && added.length > 0;
}

function twinOf(sentence: Sentence, others: Sentence[]): Sentence | undefined {
  let best = { other: others[0], common: 0, likeness: 0 };
  for (const other of others) {
    const common = Math.min(countShared(sentence, other), countShared(other, sentence));
    const likeness = common / (sentence.units.length + other.units.length);
    if (likeness > best.likeness) best = { other, common, likeness };
  }
  return best.common >= TWINS_FROM * sentence.units.length ? best.other : undefined;
}

/** Whether a headline has anything to do with another story. A paywall's notice is the same body under any headline. */
function isAbout({ headline }: Sentences, other: Sentences): boolean {
  const own = headline.units.filter((unit) => !FILLER.has(unit)).map(stem);
  const theirs = new Set(allUnitsOf(other).map(stem));
  return own.filter((unit) => theirs.has(unit)).length >= HEADLINE_SHARE * own.length;
}

/** Headlines are often rewritten, so they count only where they share a frame and name what the other story lacks. */
function headlinesContradict(a: Sentences, b: Sentences, isFlash: boolean): boolean {
  if (isSame(a.headline.units, b.headline.units)) return false;
  if (!twinOf(a.headline, [b.headline]) || !twinOf(b.headline, [a.headline])) return !isAbout(a, b) || !isAbout(b, a);
  const lacking = (own: Sentences, other: Sentences) =>
    ownUnits(own.headline, allUnitsOf(other), isFlash, true).length > 0;
  return lacking(a, b) && lacking(b, a);
}

/** Whether the longer text has a version of nearly all that the shorter one says, and none that says otherwise. */
function sentencesAgree(shorter: Sentences, longer: Sentences, isFlash: boolean): boolean {
  const others = [...longer.sentences, longer.headline];
  const twins: (Sentence | undefined)[] = [];
  let spare = (1 - MUST_SHARE) * shorter.units.length;
  for (const sentence of shorter.sentences) {
    const twin = others.find(({ units }) => isSame(units, sentence.units)) ?? twinOf(sentence, others);
    // Stories that open differently share only boilerplate.
    if (!twin && twins.length === 0 && sentence.units.length > 8) return false;
    spare -= sentence.units.length - (twin ? countShared(sentence, twin) : 0);
    if (spare < 0) return false;
    twins.push(twin);
  }
  return !shorter.sentences.some((sentence, i) => {
    const twin = twins[i];
    return twin && !isSame(twin.units, sentence.units) && contradict(sentence, twin, isFlash, i === 0);
  });
}

/** Whether two articles are copies of one story. In doubt they are not, since a hidden story is worse than a double. */
export function isSameStory(a: Sentences, b: Sentences): boolean {
  const [shorter, longer] = a.units.length <= b.units.length ? [a, b] : [b, a];
  const { units } = shorter;
  if (units.length === 0) return false;
  const isFlash = units.length < FLASH.characters && (units.length < FLASH.words || units.some(isChinese));
  // Spaces and line breaks alone may part the same words into other sentences.
  const isSameText = shorter.letters === longer.letters && units.join('') === longer.units.join('');
  if (!isSameText && !sentencesAgree(shorter, longer, isFlash)) return false;
  // A few words under different headlines, such as "Read more", are not the story.
  if (units.length < 12 && a.headline.units.length * b.headline.units.length > 0)
    return Boolean(twinOf(a.headline, [b.headline])) && !contradict(a.headline, b.headline, true, true);
  return !headlinesContradict(a, b, isFlash);
}

/** A first look that needs no sentences. It leaves room for a dateline and for spaces. */
export const mayBeRepeat = ({ body: a }: Text, { body: b }: Text) =>
  a === '' ||
  b === '' ||
  Math.min(a.length, b.length) + DATELINE_CHARACTERS >=
    0.9 * REPEAT_LENGTH * Math.min(MOST_CHARACTERS, Math.max(a.length, b.length));

/** Whether an outlet ran one story twice. With more to say or another headline, it is a follow-up. */
export function isRepeat(a: Sentences, b: Sentences): boolean {
  const lacksHeadline = a.headline.units.length * b.headline.units.length === 0;
  return (
    Math.min(a.units.length, b.units.length) >= REPEAT_LENGTH * Math.max(a.units.length, b.units.length) &&
    (lacksHeadline || isSame(a.units, b.units) || twinOf(a.headline, [b.headline]) !== undefined) &&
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
