import { expect, test } from 'vitest';
import { unwrapLines } from '../../src/shared/unwrap-lines';

test('wire copy’s lines are joined, and its paragraphs and tables stay', () => {
  const copy = [
    'Exporters fear that the row between the',
    'two countries will reach the markets of northern',
    'Asia this year, traders said.',
    '    Prices were steady, and few',
    'cargoes changed hands.',
    'Wheat     12.5     11.0     up on the week, in dlrs',
    'Corn       9.1      9.4     down',
  ];
  expect(unwrapLines(copy.join('\n')).split('\n')).toEqual([
    copy.slice(0, 3).join(' '),
    copy.slice(3, 5).join(' '),
    ...copy.slice(5),
  ]);
});

test.each(['Agenda\nRates\nBudget', '第一段。\n第二段。', `${'A long paragraph. '.repeat(9)}Then\niPhone sales rose.`])(
  'text that is not wrapped stays as it is: %j',
  (text) => expect(unwrapLines(text)).toBe(text),
);
