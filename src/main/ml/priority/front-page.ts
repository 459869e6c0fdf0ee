// Chooses a few of a day's events, so that its main stories are all there and none is there twice.
import { isSameMeasure, readingOf, type Reading } from '../cluster/readings';
import { marketOf, type NewsKind } from './news-kinds';
import { relatedAmong } from './related';

/** In the units of priority. Coverage is for each doubling of a story's events, and counts for less outside the analyst's tags and
 * companies. The others are for each like event that is chosen. */
const WORTH = {
  coverage: 0.9,
  otherCoverage: 0.45,
  root: 0.7,
  sameStory: -3.5,
  sameCompany: -1.2,
  sameTag: -0.4,
  otherMarket: -0.2,
};
/** These are alike by their form, and are no story however many there are. */
const FORMS: NewsKind[] = ['routine', 'digest', 'local', 'results', 'notice'];
const COMPANY_NEWS: NewsKind[] = ['results', 'deed'];
/** So many related events come of common wording alone. */
const BY_CHANCE = 2.5;
const CANDIDATES_A_PLACE = 15;
/** A later report within this time puts an earlier one out of date. */
const SESSION_MS = 12 * 3_600_000;

export interface Candidate {
  priority: number;
  headline: string;
  /** Its start. */
  body: string;
  time: number;
  kinds: NewsKind[];
  tags: string[];
  /** The watched companies that it is about. */
  companies: string[];
}

const isForm = ({ kinds }: Candidate) => share(kinds, FORMS);
/** Prices are reported all day, also where nothing is happening. */
const weightOf = (event: Candidate) => (isForm(event) ? 0 : event.kinds.includes('tick') ? 0.4 : 1);
const isOwn = ({ tags, companies }: Candidate) => tags.length + companies.length > 0;
const share = (own: string[], others: string[]) => own.some((name) => others.includes(name));

export class FrontPage<Event extends Candidate> {
  private readonly places: Map<Event, number>;
  private readonly related: Map<number, number>[];
  private readonly moves = new Map<Event, { market?: number; reading?: Reading }>();
  private readonly chosen: Event[];

  /** `told` are on the page already. */
  constructor(
    private readonly events: Event[],
    told: Event[] = [],
  ) {
    this.chosen = [...told];
    this.events = [...events, ...told];
    this.places = new Map(this.events.map((event, at) => [event, at]));
    this.related = relatedAmong(this.events);
  }

  /** How many other events tell its story. One that is loosely related counts in part. */
  coverage(event: Event): number {
    let sum = 0;
    for (const [at, closeness] of this.related[this.places.get(event)!]!) sum += closeness * weightOf(this.events[at]!);
    return sum * weightOf(event);
  }

  /** Chooses more events, the best first. */
  choose(count: number, isWanted: (event: Event) => boolean = () => true): Event[] {
    const open = this.events
      .filter((event) => isWanted(event) && !this.chosen.includes(event))
      .map((event) => ({ event, worth: event.priority + this.worthOfStory(event) }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, Math.max(0, CANDIDATES_A_PLACE * count));
    const lower = (told: Event) => open.forEach((own) => (own.worth += this.repetition(own.event, told)));
    this.chosen.forEach(lower);
    const found: Event[] = [];
    while (found.length < count && open.length > 0) {
      const best = open.reduce((a, b) => (b.worth > a.worth ? b : a));
      open.splice(open.indexOf(best), 1);
      const event = this.latestOf(best.event, isWanted);
      if (this.chosen.includes(event)) continue;
      found.push(event);
      this.chosen.push(event);
      lower(event);
    }
    return found;
  }

  /** A story is best told by the shock or the record that began it. */
  private worthOfStory(event: Event): number {
    const doublings = Math.log2(Math.max(1, this.coverage(event) / BY_CHANCE));
    const root = share(event.kinds, ['shock', 'record']) ? WORTH.root * Math.min(1, doublings) : 0;
    return WORTH[isOwn(event) ? 'coverage' : 'otherCoverage'] * doublings + root;
  }

  private repetition(event: Event, told: Event): number {
    const closeness = this.related[this.places.get(event)!]!.get(this.places.get(told)!) ?? 0;
    const sameStory = WORTH.sameStory * closeness;
    if (event.companies.length > 0) {
      // Two companies' results are worded alike, and so are one company's results and its buyback, but all are news.
      if (!share(event.companies, told.companies)) return 0;
      const isOtherNews = COMPANY_NEWS.some((kind) => event.kinds.includes(kind) && !told.kinds.includes(kind));
      return WORTH.sameCompany + (isOtherNews ? 0 : Math.min(WORTH.sameCompany, sameStory));
    }
    // Each stock market is told once, in words that they all share.
    const [market, other] = [this.moveOf(event).market, this.moveOf(told).market];
    if (market !== undefined && other !== undefined) return market === other ? WORTH.sameStory : WORTH.otherMarket;
    return (
      (this.areOfOnePrice(event, told) ? WORTH.sameStory : sameStory) +
      (share(event.tags, told.tags) ? WORTH.sameTag : 0)
    );
  }

  private moveOf(event: Event) {
    if (!this.moves.has(event))
      this.moves.set(event, { market: marketOf(event.headline), reading: readingOf(event.headline) });
    return this.moves.get(event)!;
  }

  private areOfOnePrice(a: Event, b: Event): boolean {
    const own = this.moveOf(a).reading;
    const other = own && this.moveOf(b).reading;
    return own !== undefined && other !== undefined && isSameMeasure(own, other);
  }

  /** The close of the session that an event reports, or else the latest move of its price. A record gives way only to a close or another. */
  private latestOf(event: Event, isWanted: (event: Event) => boolean): Event {
    const { market, reading } = this.moveOf(event);
    if ((market === undefined && !reading) || event.kinds.includes('close')) return event;
    const later = this.events.filter(
      (other) => other.time > event.time && other.time <= event.time + SESSION_MS && isWanted(other),
    );
    const closes = later.filter(
      (other) =>
        market !== undefined &&
        other.kinds.includes('close') &&
        !share(other.kinds, ['tick', 'digest']) &&
        this.moveOf(other).market === market,
    );
    if (closes.length > 0) return closes.reduce((a, b) => (b.priority > a.priority ? b : a));
    return later
      .filter((other) => other.kinds.includes('record') || !event.kinds.includes('record'))
      .filter((other) => this.areOfOnePrice(event, other))
      .reduce((a, b) => (b.time > a.time ? b : a), event);
  }
}
