import { headlineOf } from '../../../shared/headline';
import { termsOf, type Explanation, type Filtering } from '../../../shared/query/reading';
import { spellingsOf } from '../../ml/text/query-spellings';
import type { Library } from '../db/library';
import { findCompany } from '../insights/companies';
import { getTexts } from '../triage/articles';
import { resolveTag } from '../triage/tags';
import { anyPhrase, lastMatches } from './full-text';
import { interpret } from './interpret';
import { cluesFor } from './related';
import { soughtSpellings } from './relevance';
import { Selection } from './selection';

function isUnknown(library: Library, term: Filtering): boolean {
  if (term.type === 'tag' || term.type === 'confirmed') return resolveTag(library, term.value) === undefined;
  if (term.type === 'related') return cluesFor(library, term).clues.length === 0;
  if (!['source', 'from', 'folder'].includes(term.type)) return false;
  const selection = new Selection(library, term);
  return !library.once(`SELECT 1 ${selection.whole()} LIMIT 1`).get(selection.values);
}

/** How a query is read, for the search box and for marking what was found. */
export function explain(library: Library, text: string): Explanation {
  const reading = interpret(library, text);
  const terms = termsOf(reading, true);
  const near = termsOf(reading)
    .flatMap((term) => (term.type === 'related' ? cluesFor(library, term).clues : []))
    .flatMap(({ words }) => words.flatMap(({ word }) => spellingsOf(word)));
  const explanation: Explanation = {
    reading,
    sought: [...soughtSpellings(library, reading), ...near],
    unknown: terms.flatMap((term) =>
      term.type !== 'text' && 'value' in term && isUnknown(library, term) ? `${term.type}:${term.value}` : [],
    ),
    headlines: Object.fromEntries(
      getTexts(
        library,
        terms.flatMap((term) => (term.type === 'like' ? term.key : [])),
      ).map((article) => [article.key, headlineOf(article)]),
    ),
  };
  for (const term of terms) {
    if (term.type === 'company') term.value = findCompany(library, term.value)!.name;
    // The rules make forms that nobody writes, which are not worth showing.
    if (term.type === 'text')
      term.spellings = term.spellings.filter((own, i) => {
        const match = i > 0 && anyPhrase([own]);
        return !match || lastMatches(library, match, 1).length > 0;
      });
  }
  return explanation;
}
