import { StickyNote } from 'lucide-react';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import type { Span } from '../../shared/fold-text';
import { headlineOf } from '../../shared/headline';
import type { Finder } from '../article/highlights';
import { languageOf } from '../common/format';
import './search.css';

const MOST_CHARACTERS_READ = 50_000;
const MOST_MATCHES_WEIGHED = 100;
/** In characters: what comes before the first match, what a narrow row shows, and what a wide one does. */
const LENGTHS = { en: { lead: 30, seen: 70, whole: 260 }, 'zh-CN': { lead: 14, seen: 32, whole: 130 } };

/** A text with its matches marked. */
export function Marked({ text, find }: { text: string; find?: Finder }) {
  const spans = (find?.(text) ?? []).filter(({ start }, i, all) => start >= (all[i - 1]?.end ?? 0));
  return (
    <>
      {spans.map(({ start, end }, i) => (
        <Fragment key={start}>
          {text.slice(spans[i - 1]?.end ?? 0, start)}
          <mark className="sought">{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </>
  );
}

/** A word's forms mostly begin alike. */
const wordAt = (text: string, { start, end }: Span) => text.slice(start, Math.min(end, start + 4)).toLowerCase();

/** The part of a text that has most of the sought words which the headline lacks. */
function passageOf(text: string, find: Finder, shown: Set<string>): string | undefined {
  const { lead, seen, whole } = LENGTHS[languageOf(text)];
  const spans = find(text)
    .filter((span) => !shown.has(wordAt(text, span)))
    .slice(0, MOST_MATCHES_WEIGHED);
  const worth = (from: Span) =>
    new Set(
      spans.filter(({ start }) => start >= from.start && start < from.start + seen).map((span) => wordAt(text, span)),
    ).size;
  if (spans.length === 0) return undefined;
  const best = spans.reduce((one, other) => (worth(other) > worth(one) ? other : one));
  if (best.start <= lead) return text.slice(0, whole);
  const opening = text.slice(best.start - lead, best.start).replace(/^[\w.,%\udc00-\udfff]*[\s。，、；]*/, '');
  return `…${opening}${text.slice(best.start, best.start + whole)}`;
}

/** Why an article was found, where its headline does not show all of that. */
export function Passage({ article, find }: { article: Article; find?: Finder }) {
  const { t } = useTranslation();
  if (!find) return null;
  const headline = headlineOf(article);
  const shown = new Set(find(headline).map((span) => wordAt(headline, span)));
  const inBody = passageOf(article.body.slice(0, MOST_CHARACTERS_READ), find, shown);
  const text = inBody ?? passageOf(article.note, find, shown);
  if (!text) return null;
  return (
    <div className="passage" lang={languageOf(text)}>
      {!inBody && <StickyNote size={11} role="img" aria-label={t('search.fields.note')} />}
      <Marked text={text} find={find} />
    </div>
  );
}
