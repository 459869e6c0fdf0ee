// Tags' descriptions travel with the articles of a data export.
import type { Article } from '../../../shared/articles';
import type { Library } from '../db/library';
import { listTags, tagForLabel } from './tags';

/**
 * Gives the descriptions that each article of an export carries. Each stands once: on the first article that names its
 * tag or, where the whole library is exported, on the very first.
 */
export function descriptionDealer(library: Library, isWholeLibrary: boolean) {
  const left = new Map(
    listTags(library).flatMap(({ name, description, starter }) =>
      description && !starter ? [[name, description]] : [],
    ),
  );
  return ({ confirmed, rejected, undecided, suggested }: Article): Record<string, string> | undefined => {
    if (left.size === 0) return undefined;
    const named = isWholeLibrary
      ? [...left.keys()]
      : [...confirmed, ...rejected, ...undecided, ...suggested.map(({ name }) => name)];
    const own = named.flatMap((name) => (left.has(name) ? [[name, left.get(name)!] as const] : []));
    for (const [name] of own) left.delete(name);
    return own.length > 0 ? Object.fromEntries(own) : undefined;
  };
}

/** Makes the tags that the library lacks. One that has a description keeps it. */
export function fillDescriptions(library: Library, descriptions: Map<string, string>): void {
  library.write(() => {
    for (const [name, description] of descriptions)
      library.run(
        "UPDATE tags SET description = ? WHERE id = ? AND description = ''",
        description,
        tagForLabel(library, name),
      );
  });
}
