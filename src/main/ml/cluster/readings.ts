// What a headline says that a price or a count has come to, by which a later headline puts it out of date.
import { foldInPlace } from '../../../shared/fold-text';
import { figuresIn, type Figure } from './figures';

const MOVE = new RegExp(
  [
    '(?:日内|盘中|盘初|[早午尾开收]盘|半日|短线|一度|持续|快速|现|收|[上下大微])*(?:[涨跌]|[高低]开|走[高低强弱]|拉升|下挫|[升增降]至|[突升]破|失守|站上)',
    String.raw` (?:(?:opens|closes|ends|settles|extends|now) )?(?:up|down|higher|lower|rises?|rose|falls?|fell|gains?|drops?|jumps?|slides?|slips?|climbs?|surges?|plunges?|tumbles?|sinks?|losses)\b`,
  ].join('|'),
);
/** A space parts clauses only in Chinese. */
const CLAUSE_END = /[:;、]|,(?!\d)|(?<=[\p{Script=Han}%]) (?=\p{Script=Han})/u;
/** A shorter name, such as 黄金 or 指数, is the end of too many others. */
const WHOLE_NAME = /^\p{Script=Han}{4}/u;

export interface Reading {
  name: string;
  figure: Figure;
}

/** The first that the headline gives. */
export function readingOf(headline: string): Reading | undefined {
  if (!/\d/.test(headline)) return undefined;
  for (const clause of foldInPlace(headline).toLowerCase().split(CLAUSE_END)) {
    const at = clause.search(MOVE);
    const [name, [figure]] = [clause.slice(0, at).trim(), at > 0 ? figuresIn(clause.slice(at)) : []];
    if (figure && name.length > 1) return { name, figure };
  }
  return undefined;
}

const endsWithName = (long: Reading, short: Reading) => WHOLE_NAME.test(short.name) && long.name.endsWith(short.name);

/** As 香港恒生指数 and 恒生指数 are. */
export const isSameMeasure = (a: Reading, b: Reading) => a.name === b.name || endsWithName(a, b) || endsWithName(b, a);
