import type { ModelSummary } from '../../../shared/models';
import type { Library } from '../db/library';
import { listModels } from '../models/models';

/** From this many reviewed articles of the analyst's own, the sample no longer trains or tests a model. */
const ENOUGH_OF_THEIR_OWN = 10;

export const IS_SAMPLE = "source_id IN (SELECT id FROM sources WHERE kind = 'sample')";

export const hasSample = (library: Library) => Boolean(library.value(`SELECT 1 FROM articles WHERE ${IS_SAMPLE}`));

export const learnsFromSample = (library: Library) =>
  hasSample(library) &&
  library.value<number>(`SELECT count(*) FROM articles WHERE reviewed_through IS NOT NULL AND NOT ${IS_SAMPLE}`)! <
    ENOUGH_OF_THEIR_OWN;

export const learnedFromSample = ({ notes }: ModelSummary) => notes.some(({ code }) => code === 'learnedFromSample');

/** Removes the sample's articles, and the tags that only they had. Models that learned from it stop suggesting. */
export function removeSample(library: Library): void {
  library.write(() => {
    const tags = library.column<number>(
      `SELECT DISTINCT tag_id FROM decisions JOIN articles ON id = article_id WHERE ${IS_SAMPLE}`,
    );
    library.run(`DELETE FROM articles WHERE ${IS_SAMPLE}`);
    library.run("DELETE FROM sources WHERE kind = 'sample'");
    for (const { id } of listModels(library).filter(learnedFromSample))
      library.run("DELETE FROM settings WHERE name = 'activeModel' AND value = ?", id);
    for (const tag of tags)
      library.run(
        'DELETE FROM tags WHERE id = ? AND id NOT IN (SELECT tag_id FROM decisions UNION SELECT tag_id FROM rules WHERE tag_id NOT NULL)',
        tag,
      );
  });
}
