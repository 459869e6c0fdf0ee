import { LEARNING_MODEL } from '../../../shared/models';
import { placesAmong, readModel } from '../../engine';
import type { Library } from '../../library/db/library';
import { hasModel, listModels } from '../../library/models/models';
import { tagForLabel } from '../../library/triage/tags';
import { TagMapping, locateModel } from '../models/tag-mapping';

/** A model to fine-tune, under the names that its tags have now. */
export function openParent(library: Library, model: string) {
  // The learning model's lasting knowledge is that of the training which it builds on.
  const base = listModels(library).find(({ id }) => id === model && id === LEARNING_MODEL)?.parent;
  const { id, files } = locateModel(library, base && hasModel(library, base) ? base : model);
  const { kind, settings, labels } = readModel(files.model).manifest;
  const { tags, names } = new TagMapping(library, id, labels);
  // A model from a file may have tags that the library has yet to get.
  for (const name of names) tagForLabel(library, name);
  const tagOf = (place: number) => tags.find((tag) => tag.labels.includes(place))?.name;
  return {
    id,
    kind,
    // How long the parent trained says nothing about how long to go on.
    settings: { ...settings, ...('epochs' in settings && { epochs: 'auto' }) },
    tags: names,
    shifts: new Map(tags.map(({ name, shift }) => [name, shift])),
    startFor: (wanted: string[]) => ({
      id,
      file: files.model,
      heldOut: files.heldOut,
      places: placesAmong(labels, tagOf, wanted),
    }),
  };
}

export type Parent = ReturnType<typeof openParent>;
