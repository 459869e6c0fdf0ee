import { LEARNING_MODEL } from '../../../shared/models';
import type { Library } from '../db/library';

const HOLDS_FOR_MS = 30 * 86_400_000;

const examplesOf = (tag: string) =>
  `(SELECT count(DISTINCT story) FROM decisions JOIN articles a ON a.id = article_id WHERE tag_id = ${tag} AND confirmed = 1)`;

/** In stories. */
export const countExamples = (library: Library, tag: number) =>
  library.value<number>(`SELECT ${examplesOf('?')}`, tag)!;

export interface Draw {
  model: string;
  tag: number;
  shift: number;
  examples: number;
  reach: number;
  stories: { key: number; suggested: 0 | 1 }[];
}

/** Takes the place of the tag's stories that were drawn before and never answered. */
export function saveDraw(library: Library, { stories, ...draw }: Draw): void {
  library.write(() => {
    library.run(
      `DELETE FROM spot_checks AS c WHERE tag_id = ?
       AND NOT EXISTS (SELECT 1 FROM decisions d WHERE d.article_id = c.article_id AND d.tag_id = c.tag_id)`,
      draw.tag,
    );
    for (const { key, suggested } of stories)
      library.run(
        `INSERT OR IGNORE INTO spot_checks
         SELECT @tag, id, @suggested, @reach, @model, @shift, @examples, @now FROM articles WHERE id = @key`,
        { ...draw, key, suggested, now: Date.now() },
      );
  });
}

export interface Answer {
  key: number;
  name: string;
  suggested: 0 | 1;
  confirmed: 0 | 1;
  reach: number;
  shift: number;
}

/**
 * The answers that still speak for a model: recent ones, on tags that have not been taught much more since.
 * Stories that have since turned out to be one event count once.
 * The model that keeps learning takes over from a trained one at the first answer, so the two share theirs while in use.
 */
export const spotCheckAnswers = (library: Library, model: string, isActive: boolean) =>
  library.rows<Answer>(
    `WITH taught AS MATERIALIZED (
       SELECT id AS tag_id, name, ${examplesOf('tags.id')} AS now FROM tags
       WHERE id IN (SELECT tag_id FROM spot_checks))
     SELECT min(article_id) AS key, name, suggested, confirmed, reach, shift
     FROM spot_checks JOIN decisions USING (article_id, tag_id) JOIN taught USING (tag_id)
       JOIN article_events USING (article_id)
     WHERE (model_id = @model OR @isActive AND @learning IN (model_id, @model))
       AND drawn_at > @since AND now <= 2 * examples + 12
     GROUP BY tag_id, shift, event`,
    { model, isActive: Number(isActive), learning: LEARNING_MODEL, since: Date.now() - HOLDS_FOR_MS },
  );
