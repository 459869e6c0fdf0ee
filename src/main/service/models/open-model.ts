import type { Text } from '../../../shared/examples';
import type { Context } from '../runtime/context';
import { TagMapping, locateModel } from './tag-mapping';

/** A model that has loaded. `mapping` gives its tags as they are at that moment. */
export async function openModel({ library, engine }: Context, model?: string) {
  const { id, files } = locateModel(library, model);
  const labels = await engine.models.labels(files.model);
  return {
    id,
    file: files.model,
    mapping: () => new TagMapping(library, id, labels),
    score: (texts: Text[]) =>
      engine.models.score(
        files.model,
        texts.map(({ title, body }) => ({ title, body })),
      ),
  };
}
