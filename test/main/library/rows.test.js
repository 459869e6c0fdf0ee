import { expect, test } from 'vitest';
import { joinEvents } from '../../../src/main/library/insights/event-editing';
import { applyAction } from '../../../src/main/library/triage/actions';
import { countNewRows, listRows, updatesOf } from '../../../src/main/library/triage/rows';
import { lastLooked, noteLook } from '../../../src/main/library/triage/visits';
import { imported, openedLibrary, row } from '../../support/libraries';

const story = { title: 'Quillmere to buy Harrowfen', body: 'The offer is in cash.' };
const MINUTE = 60_000;

test.each([true, false])('a late copy leaves a row its key, and makes it new (by event: %s)', async (events) => {
  const library = openedLibrary();
  const rows = (shown) => listRows(library, { query: '', sort: 'newest', events }, 10, shown);
  await imported(library, [row('a', undefined, story), row('b')]);
  library.run('UPDATE articles SET added_at = added_at - 2000');
  noteLook(library, 'caughtUp', Date.now() - 1000);
  await imported(library, [row('c', undefined, story)], 'late.jsonl');
  expect(rows([1, 2])).toEqual({ keys: [1, 2], gone: [], archived: [] });
  expect(rows([3, 99])).toMatchObject({ keys: [3, 2], gone: [99] });
  expect(countNewRows(library, [1, 2], events)).toBe(1);
  joinEvents(library, [1, 2]);
  expect(rows([2, 1]).gone).toEqual(events ? [1] : []);
});

test('a flash that came after its event was read is an update, also once it has been read', async () => {
  const library = openedLibrary();
  await imported(library, [row('first'), row('repeat'), row('news')]);
  joinEvents(library, [1, 2, 3]);
  library.run('UPDATE articles SET added_at = 1000 * id, read_at = iif(id < 3, 1500, NULL)');
  expect(updatesOf(library, 1)).toEqual([3]);
  applyAction(library, [1], { type: 'mark', mark: 'read', on: true }, true);
  expect([updatesOf(library, 1), library.value('SELECT count(read_at) FROM articles')]).toEqual([[3], 3]);
});

test('what is new begins where the last visit ended', () => {
  const library = openedLibrary();
  const after = (look, minute) => (noteLook(library, look, minute * MINUTE), lastLooked(library) / MINUTE);
  expect([after('arriving', 100), after('staying', 110)]).toEqual([0, 0]);
  expect([after('staying', 200), after('staying', 205), after('arriving', 206), after('caughtUp', 207)]).toEqual([
    110, 110, 205, 207,
  ]);
});
