import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allOf, termFor } from '../../src/shared/query/compose';
import { parseQuery } from '../../src/shared/query/parse';

const text = (value) => ({ type: 'text', value });
const exact = (value) => ({ ...text(value), exact: true });

test.each([
  ['', { type: 'and', parts: [] }],
  ['"a phrase"', exact('a phrase')],
  ['-tag:rumour', { type: 'not', part: { type: 'tag', value: 'rumour' } }],
  ['tag：并购', { type: 'tag', value: '并购' }],
  ['after:2026/3/1', { type: 'after', when: '2026-03-01' }],
  ['after:2026-02-30', exact('after:2026-02-30')],
  ['is:odd', exact('is:odd')],
  ['a b OR c', { type: 'or', parts: [{ type: 'and', parts: [text('a'), text('b')] }, text('c')] }],
  [
    'a -(b OR c',
    { type: 'and', parts: [text('a'), { type: 'not', part: { type: 'or', parts: [text('b'), text('c')] } }] },
  ],
  ['OR', exact('OR')],
  ['10-K)', text('10-K')],
  ['a AND b', { type: 'and', parts: [text('a'), text('b')] }],
  ['a NOT b', { type: 'and', parts: [text('a'), { type: 'not', part: text('b') }] }],
  ['a not b', { type: 'and', parts: [text('a'), text('not'), text('b')] }],
  ['a OR NOT b', { type: 'or', parts: [text('a'), { type: 'not', part: text('b') }] }],
  ['a NEAR/3 b', { type: 'near', within: 3, parts: [text('a'), text('b')] }],
  ['a NEAR is:read', { type: 'and', parts: [text('a'), { type: 'is', state: 'read' }] }],
  ['title:(a OR "b")', { type: 'or', parts: [text('a'), exact('b')].map((part) => ({ ...part, field: 'title' })) }],
  ['after:14D', { type: 'after', when: '14d' }],
  ['before:今天', { type: 'before', when: 'today' }],
  ['after:"2026/8/18 9:30"', { type: 'after', when: '2026-08-18T09:30' }],
  ['arrived:2026-08-18T09:30:00.123Z', { type: 'arrived', when: '2026-08-18T09:30:00.123Z' }],
  ['after:2026-08-18T25:00', exact('after:2026-08-18T25:00')],
])('%s', (query, expected) => expect(parseQuery(query)).toEqual(expected));

test('any tag can be asked for', () => {
  const name = fc
    .string({ unit: fc.constantFrom(...'a并 "():-OR'.split('')), minLength: 1 })
    .filter((value) => value.trim() !== '');
  fc.assert(
    fc.property(name, (value) => {
      expect(parseQuery(termFor('tag', value))).toEqual({ type: 'tag', value });
    }),
    { seed: 1 },
  );
});

test('joining queries keeps each one’s meaning, however it ends', () => {
  const piece = fc.constantFrom(
    ...'a 并 " ( ) - OR NOT AND NEAR title: related: * after:3d tag: is:read after:2026 confidence:>80 . :'.split(' '),
    ' ',
    ' ',
  );
  const flat = (query) => {
    if (query.type === 'not') return { ...query, part: flat(query.part) };
    if (!query.parts) return query;
    const parts = query.parts.map(flat).flatMap((part) => (part.type === query.type ? part.parts : part));
    return parts.length === 1 ? parts[0] : { ...query, parts };
  };
  const property = fc.property(fc.string({ unit: piece }), fc.string({ unit: piece }), (a, b) => {
    expect(flat(parseQuery(allOf(a, b)))).toEqual(flat({ type: 'and', parts: [parseQuery(a), parseQuery(b)] }));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
