import { Cell } from '../../../shared/examples';
import type { CurvePoint, TagQuality } from '../../../shared/quality';

import type { QueryContext } from '../runtime/query-context';
import { scoresOf, unseenTestData, type Scores } from './scores';

const CURVE = { least: -8, most: 8, step: 0.125 };
const MOST_MISTAKES = 50;
const MOST_CONFUSIONS = 8;
const TITLE_CHARACTERS = 160;

function curveOf({ mapping, outOfFold }: Scores, tag: number): TagQuality['curve'] {
  const rows = outOfFold() ?? [];
  const marginsOf = (cell: number) =>
    rows.filter(({ cells }) => cells[tag] === cell).map(({ margins }) => margins[tag]! + mapping.tags[tag]!.shift);
  const [positives, negatives] = [marginsOf(Cell.positive), marginsOf(Cell.negative)];
  if (positives.length === 0) return null;
  const points: CurvePoint[] = [];
  for (let shift = CURVE.least; shift <= CURVE.most; shift += CURVE.step) {
    const passing = (margins: number[]) => margins.filter((margin) => margin >= shift).length;
    points.push({ shift, hits: passing(positives), alarms: passing(negatives) });
  }
  return { support: positives.length, points };
}

export async function tagQuality(context: QueryContext, model: string | undefined, name: string): Promise<TagQuality> {
  const scores = await scoresOf(context, model);
  const { testLabels, test } = unseenTestData(context.library, scores);
  const allMargins = await scores.onTest(test);
  const tag = testLabels.indexOf(name);
  const rows = test.map((example, i) => ({
    ...example,
    margins: allMargins[i]!,
    margin: allMargins[i]![tag] ?? -Infinity,
  }));
  const misses = rows.filter(({ cells, margin }) => cells[tag] === Cell.positive && margin < 0);
  const alarms = rows.filter(({ cells, margin }) => cells[tag] === Cell.negative && margin >= 0);

  const confusions = testLabels.map((other, label) => ({
    name: other,
    articles:
      misses.filter(({ cells, margins }) => cells[label] === Cell.negative && margins[label]! >= 0).length +
      alarms.filter(({ cells }) => cells[label] === Cell.positive).length,
  }));
  const worstFirst = (mistakes: typeof rows) =>
    mistakes
      .toSorted((a, b) => Math.abs(b.margin) - Math.abs(a.margin) || 0)
      .slice(0, MOST_MISTAKES)
      .map(({ key, title, body, margin }) => ({
        key,
        title: (title || body).slice(0, TITLE_CHARACTERS),
        confidence: scores.mapping.confidence(tag, margin),
      }));
  const known = scores.mapping.tags[tag];
  return {
    shift: known?.shift ?? 0,
    curve: known ? curveOf(scores, tag) : null,
    misses: worstFirst(misses),
    alarms: worstFirst(alarms),
    confusions: confusions
      .filter(({ articles }) => articles > 0)
      .sort((a, b) => b.articles - a.articles)
      .slice(0, MOST_CONFUSIONS),
  };
}
