import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { splitAtHashes } from '../../../src/main/ingest/tables/tag-style';
import { read } from '../../support/reading';

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
/** Each article's tags, with a minus before the rejected ones, and a full stop if it is reviewed. */
async function verdicts(name, contents) {
  const { articles, skipped } = await read(name, contents);
  expect(skipped).toEqual([]);
  return articles.map(({ confirmed, rejected, reviewed }) =>
    [...confirmed, ...rejected.map((tag) => `-${tag}`), ...(reviewed ? ['.'] : [])].join(' / '),
  );
}
const column = (...cells) => verdicts('a.csv', `text,label\n${cells.map((cell) => `x,${quoted(cell)}`).join('\n')}`);

describe('Prodigy', () => {
  const task = (rest) => ({ text: 'Quillmere bids', _input_hash: 1, _timestamp: 1772461800, ...rest });

  test('an answer speaks only of the tag that was asked about', async () => {
    const answers = ['accept', 'reject', 'ignore'];
    const tasks = answers.map((answer) => task({ label: 'MERGER', answer, meta: { source: 'Wire' } }));
    expect(await verdicts('a.jsonl', tasks)).toEqual(['MERGER', '-MERGER', '']);
    expect((await read('a.jsonl', tasks)).articles[0]).toMatchObject({ source: 'Wire', published: null });
    const csv = `text,label,answer\n${answers.map((answer) => `x,MERGER,${answer}`).join('\n')}`;
    expect(await verdicts('a.csv', csv)).toEqual(['MERGER', '-MERGER', '']);
  });

  test('a choice is a review, and numbered options go by their text', async () => {
    const options = ['Debt', 'Deals'].map((text, id) => ({ id, text }));
    const choices = [
      [[0, 1], 'accept'],
      [[], 'accept'],
      [[1], 'reject'],
      [[1], 'ignore'],
    ].map(([accept, answer]) => task({ options, accept, answer }));
    expect(await verdicts('a.jsonl', choices)).toEqual(['Debt / Deals / .', '.', '-Deals', '']);
  });

  test('a column of other answers is left alone', async () =>
    expect(await verdicts('a.csv', 'text,label,answer\nx,Debt,It rose')).toEqual(['Debt / .']));
});

describe('Label Studio', () => {
  const result = (from_name, value) => ({ from_name, to_name: 'text', value });
  const task = (annotations, rest) => ({ id: 1, data: { text: 'Quillmere bids' }, annotations, ...rest });

  test('its JSON: choices, taxonomies and yes or no, but no cancelled work, passage or prediction', async () => {
    const deals = [result('topic', { choices: ['Deals'] })];
    const tasks = [
      task([{ result: [...deals, result('sector', { taxonomy: [['Energy', 'Oil']] })] }]),
      task([{ result: [result('Merger', { choices: ['No'] }), result('Debt', { choices: ['Yes'] })] }]),
      task([{ result: deals }, { result: [result('topic', { choices: ['Debt'] })], ground_truth: true }]),
      task([{ result: [] }]),
      task([{ result: deals, was_cancelled: true }]),
      task([{ result: [result('entity', { start: 0, end: 9, labels: ['ORG'] })] }]),
      task([], { predictions: [{ result: deals }], created_at: '2026-03-02T10:00:00Z' }),
    ];
    const json = JSON.stringify(tasks);
    expect(await verdicts('a.json', json)).toEqual(['Deals / Oil / .', 'Debt / -Merger', 'Debt / .', '.', '', '', '']);
    expect((await read('a.json', json)).articles.at(-1)).toMatchObject({ body: 'Quillmere bids', published: null });
  });

  test('its flat forms name a column after the question, and their dates are those of the labelling', async () => {
    const head = 'annotation_id,annotator,created_at,id,lead_time,text,';
    const csv = (name, ...cells) =>
      `${head}${name}\n${cells.map((cell, i) => `${i},1,2026-03-02T10:00:00Z,${i},4.2,x,${quoted(cell)}`).join('\n')}`;
    expect(await verdicts('a.csv', csv('desk', 'Debt', '{"choices":["A, B","C"]}'))).toEqual([
      'Debt / .',
      'A, B / C / .',
    ]);
    expect(await verdicts('a.csv', csv('sentiment', 'Positive', ''))).toEqual(['Positive / .', '']);
    expect(await verdicts('a.csv', csv('merger', 'Yes', 'No'))).toEqual(['merger', '-merger']);
    expect(await verdicts('a.csv', csv('tree', '[{"taxonomy":[["A","B"],["C"]]}]'))).toEqual(['B / C / .']);
    expect((await read('a.csv', csv('topic', 'Debt'))).articles[0].published).toBeNull();
    const short = [{ choices: ['A', 'B'] }, 'A'].map((topic, id) => ({ text: 'x', id, topic, annotation_id: id }));
    expect(await verdicts('a.json', JSON.stringify(short))).toEqual(['A / B / .', 'A / .']);
  });
});

describe('doccano', () => {
  test('# parts tags, unless it belongs to a name', async () => {
    expect(await column('Oil, gas#Debt', '并购#债务', 'C##Debt', 'Debt##1 pick', '#1 pick#10-K')).toEqual([
      'Oil, gas / Debt / .',
      '并购 / 债务 / .',
      'C# / Debt / .',
      'Debt / #1 pick / .',
      '#1 pick / 10-K / .',
    ]);
    const whole = ['#1 pick', 'C#', 'C#/.NET', 'Issue #5', 'Top#1', '#降息#'];
    expect(await column(...whole)).toEqual(whole.map((name) => `${name} / .`));
    expect(await column('a#b; c')).toEqual(['a#b / c / .']);
    expect(await column('C#, #1 pick')).toEqual(['C# / #1 pick / .']);
  });

  test('names that were joined by # come apart again', () => {
    const names = ['Deals', 'Oil, gas', '并购', 'C#', '#1 pick', '10-K', '2026', 'Issue #5', 'C'];
    fc.assert(
      fc.property(fc.shuffledSubarray(names, { minLength: 1 }), (tags) => {
        // "C##1 pick" has two readings.
        fc.pre(!/C##\d/.test(tags.join('#')));
        expect(splitAtHashes(tags.join('#'), new Set(names))).toEqual(tags);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('its JSON Lines, old and new; a passage’s tag is not the article’s', async () => {
    const rows = [
      { id: 1, data: 'Quillmere sells bonds to pay for it', label: ['Debt'] },
      { id: 2, text: 'x', cats: ['Deals'], entities: [] },
      { id: 3, text: 'x', label: [[0, 9, 'ORG']] },
    ];
    expect(await verdicts('a.jsonl', rows)).toEqual(['Debt / .', 'Deals / .', '']);
    expect((await read('a.jsonl', rows)).articles[0].body).toBe(rows[0].data);
  });
});

test('fastText, with its labels before or after the text, under any of its names', async () => {
  const text =
    '__label__C# __label__real_estate Rents, "at last", rise\n\n霁禾 银行\t__label__业绩\n__label__2 , Oil\nNo label';
  for (const name of ['a.txt', 'news.train', 'a.csv'])
    expect((await read(name, text)).articles).toMatchObject([
      { body: 'Rents, "at last", rise', confirmed: ['C#', 'real_estate'], reviewed: true },
      { body: '霁禾 银行', confirmed: ['业绩'] },
      { body: 'Oil', confirmed: ['2'] },
      { body: 'No label', reviewed: false },
    ]);
  expect(await column('__label__a', '__label__b')).toEqual(['a / .', 'b / .']);
  expect((await read('a.txt', 'A guide\nEach line has a word like __label__x in it.\nThat is all.')).count).toBe(1);
});

describe('Hugging Face and spaCy', () => {
  test('lists as NumPy, Python and R print them', async () =>
    expect(
      await column(
        '[ 3 12\n 40]',
        "['a b' 'c'\n 'd']",
        "array(['a', 'b'], dtype=object)",
        "('a',)",
        'c("a", "b")',
        '(misc)',
      ),
    ).toEqual(['3 / 12 / 40 / .', 'a b / c / d / .', 'a / b / .', 'a / .', 'a / b / .', '(misc) / .']));

  test('-1 means no label only where every row has it', async () =>
    expect([await column('-1', '-1'), await column('-1', '1')]).toEqual([
      ['', ''],
      ['-1 / .', '1 / .'],
    ]));

  test('a 0 or 1 for every tag, by place or by name', async () => {
    expect(await column('[0. 1. 1.]', '[0. 0. 0.]')).toEqual(['1 / 2 / .', '.']);
    const cats = [{ A: 1, B: 0, C: 0 }, { A: 0, B: 1 }, { A: 0.83 }].map((own) => ({ text: 'x', cats: own }));
    expect(await verdicts('a.jsonl', cats)).toEqual(['A / -B / -C / .', 'B / -A', '']);
  });

  test('a tag’s name is taken before its number', async () => {
    expect(await verdicts('a.csv', 'text,label,label_text\nx,3,Debt')).toEqual(['Debt / .']);
    const features = [{ name: 'label', type: { _type: 'ClassLabel', names: ['Deals', 'Debt'] } }];
    const rows = [1, -1].map((label, row_idx) => ({ row_idx, row: { text: 'x', label } }));
    expect(await verdicts('a.json', JSON.stringify({ features, rows }))).toEqual(['Debt / .', '']);
  });

  test('a model’s or a publisher’s labels are no decisions', async () =>
    expect(await verdicts('a.csv', 'text,predicted_label,overall_sentiment_label,news_tags\nx,a,b,c')).toEqual(['']));
});
