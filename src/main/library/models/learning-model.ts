// The one model that is replaced as the analyst goes. It keeps its id, its place in the list and its thresholds.
import type { StoredSummary } from '../../../shared/model-list';
import { LEARNING_MODEL } from '../../../shared/models';
import type { Library } from '../db/library';
import { getSetting, setSetting } from '../db/settings';
import { RECENT, startSweep } from '../pipeline/sweeps';
import { findTag } from '../triage/tags';
import { listingIn } from './listings';
import { writeListing } from './model-files';

/** How far the analyst has moved each tag's threshold on a model, by the tag's name. */
export const shiftsOf = (library: Library, model = '') =>
  new Map(
    library
      .rows<{ name: string; shift: number }>(
        'SELECT name, shift FROM model_tags JOIN tags ON tags.id = tag_id WHERE model_id = ? AND shift != 0',
        model,
      )
      .map(({ name, shift }) => [name, shift]),
  );

/** Each label of a listed model that has a tag, with that tag's name. */
export const namesOfLabels = (library: Library, model: string) =>
  library
    .rows<Record<'label' | 'name', string>>(
      'SELECT label, name FROM model_tags JOIN tags ON tags.id = tag_id WHERE model_id = ?',
      model,
    )
    .map(({ label, name }): [string, string] => [label, name]);

/** Lists its newest version, and puts that to use. A decision changes only the recent stories' suggestions. */
export function saveLearningModel(
  library: Library,
  summary: StoredSummary,
  labels: string[],
  reach: 'recent' | 'all',
): void {
  library.write(() => {
    const shifts = shiftsOf(library, getSetting(library, 'activeModel'));
    library.run(
      'INSERT INTO models VALUES (?, ?) ON CONFLICT DO UPDATE SET summary = excluded.summary',
      LEARNING_MODEL,
      JSON.stringify(summary),
    );
    for (const label of labels)
      library.run(
        'INSERT INTO model_tags VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET (tag_id, shift) = (excluded.tag_id, excluded.shift)',
        [LEARNING_MODEL, label, findTag(library, label) ?? null, shifts.get(label) ?? 0],
      );
    writeListing(library, listingIn(library.db, LEARNING_MODEL));
    setSetting(library, 'activeModel', LEARNING_MODEL);
    startSweep(library, 'suggestions', reach === 'recent' ? RECENT.scope : '');
  });
}
