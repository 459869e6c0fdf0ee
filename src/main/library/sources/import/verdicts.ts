import type { Library } from '../../db/library';
import { formerOwners, tagForLabel } from '../../triage/tags';
import { leaveUndecided } from '../../triage/undecided';
import type { ImportFacts, NamedTags, StagedChange } from './staged-types';

interface Decision {
  tag: number;
  confirmed: number;
  origin: string;
}

export function tagsNamed(library: Library, name: string): NamedTags {
  const current = tagForLabel(library, name);
  return { current, former: formerOwners(library, name).filter((tag) => tag !== current) };
}

/** The analyst may delete or merge a tag while the import is being saved. */
function lookUp(library: Library, { tags }: ImportFacts, name: string): NamedTags {
  if (!library.value('SELECT 1 FROM tags WHERE id = ?', tags.get(name)!.current))
    tags.set(name, tagsNamed(library, name));
  return tags.get(name)!;
}

type Verdict = NamedTags & { confirmed: boolean };

/** A name that another tag has taken still means its former tag, on an article that got it under that name. */
function meantBy({ current, former, confirmed }: Verdict, row: Verdict[], stored: Decision[], ownSource: boolean) {
  const agrees = (decision: Decision) => Boolean(decision.confirmed) === confirmed;
  if (stored.some((decision) => decision.tag === current && agrees(decision))) return current;
  const isNamedAnew = (tag: number) => row.some((other) => other.current === tag && other.confirmed === confirmed);
  const earlier = stored.find(
    (decision) =>
      former.includes(decision.tag) &&
      !isNamedAnew(decision.tag) &&
      (decision.origin === 'import' ? agrees(decision) : ownSource),
  );
  return earlier?.tag ?? current;
}

/** A file corrects what files said. What the analyst decided in Tagwire stands. Returns whether anything changed. */
export function applyVerdicts(library: Library, article: number, change: StagedChange, facts: ImportFacts): boolean {
  const stored = library.rows<Decision>(
    'SELECT tag_id AS tag, confirmed, origin FROM decisions WHERE article_id = ?',
    article,
  );
  // Of two names that have been merged, a confirmation counts.
  const row = change.verdicts
    .toSorted((a, b) => Number(a[1]) - Number(b[1]))
    .map(([name, confirmed]) => ({ ...lookUp(library, facts, name), confirmed }));
  const wanted = new Map(row.map((verdict) => [meantBy(verdict, row, stored, change.ownSource), verdict.confirmed]));
  const confirmedByFormerName = new Set(row.flatMap(({ former, confirmed }) => (confirmed ? former : [])));

  let changed = false;
  for (const { tag, confirmed, origin } of stored) {
    const stands = wanted.get(tag) === Boolean(confirmed) || (confirmed && confirmedByFormerName.has(tag));
    if (origin !== 'import' || stands) {
      wanted.delete(tag);
      // Another file's silence takes a tag away only if that file uses the tag elsewhere.
    } else if (confirmed && change.reviewed && (change.ownSource || facts.mentioned.has(tag))) {
      library.run('DELETE FROM decisions WHERE article_id = ? AND tag_id = ?', article, tag);
      changed = true;
    }
  }
  for (const [tag, confirmed] of wanted)
    library.run("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, 'import', ?)", [
      article,
      tag,
      Number(confirmed),
      Date.now(),
    ]);
  return changed || wanted.size > 0;
}

/** Marks the article as reviewed, but for the tags that its row leaves undecided. Returns whether anything changed. */
export function applyReview(
  library: Library,
  article: number,
  change: StagedChange,
  facts: ImportFacts,
  retagged: boolean,
): boolean {
  // The same file again is no new review, and must not turn tags made since into negatives.
  const afresh = retagged || (change.ownSource && facts.bringsNewTags[change.firstFile]);
  const { changes } = library.run(
    `UPDATE articles SET reviewed_through = @through
     WHERE id = @article AND NOT reopened AND (reviewed_through IS NULL OR @afresh AND reviewed_through != @through)`,
    { article, afresh: Number(afresh), through: facts.newestTag },
  );
  if (change.undecided.length > 0 && (changes > 0 || retagged))
    leaveUndecided(
      library,
      article,
      change.undecided.map((name) => lookUp(library, facts, name).current),
    );
  return changes > 0;
}
