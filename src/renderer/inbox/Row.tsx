import { CheckCheck, Star, StickyNote, ThumbsDown } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import type { EventRow, Reason } from '../../shared/events';
import { headlineOf } from '../../shared/headline';
import { Chip, tagsOf, useTagColors } from '../article/Chips';
import type { Finder } from '../article/highlights';
import { languageOf, shortTime } from '../common/format';
import { NoteMark } from '../notes/NoteMark';
import { Marked, Passage } from '../search/Passage';
import { reasonText } from '../today/Reasons';

/** Only a whole text in a title's place is longer. */
const MOST_HEADLINE_CHARACTERS = 400;

interface Props {
  article: Article;
  /** Where the row stands for its event. */
  event?: EventRow;
  /** Finds the words that were searched for. */
  sought?: Finder;
  /** Why it is high, in the order of priority. */
  reason?: Reason;
}

/** Only the headline decides a row's height. Tags and marks take the room that it leaves, so they never move the list. */
export const Row = memo(({ article, event, sought, reason }: Props) => {
  const { t } = useTranslation();
  const colors = useTagColors();
  const { source, published, arrived, companies, copies, reviewed, note } = article;
  const { read, starred } = event ?? article;
  const isUpdated = article.updated || event?.updated;
  const isUnread = event?.updated || !(read || reviewed);
  const headline = headlineOf(article).slice(0, MOST_HEADLINE_CHARACTERS);
  const flashes = event?.flashes ?? copies + 1;
  const sources = (event?.sources ?? [source]).join(t('comma'));
  const icon = (Icon: typeof Star, label: string) => <Icon size={12} role="img" aria-label={label} />;
  return (
    <div className={isUnread ? 'row-line unread' : 'row-line'}>
      <span className="row-state">
        {starred ? icon(Star, t('lists.starred')) : isUnread && <i role="img" aria-label={t('lists.unread')} />}
      </span>
      <time>{shortTime(event?.last ?? published ?? arrived)}</time>
      <div className="row-text">
        <div>
          <span className="row-title" lang={languageOf(headline)}>
            <Marked text={headline || t('reader.empty')} find={sought} />
          </span>
          <span className="row-tail">
            {isUpdated && <b className="row-updated">{t('reader.updated')}</b>}
            <NoteMark article={article.key} />
            {note && icon(StickyNote, t('states.noted'))}
            {reviewed && icon(CheckCheck, t('states.reviewed'))}
            {event?.lowered && icon(ThumbsDown, t('commands.less'))}
            {reason && (
              <span className="row-reason" title={reasonText(t, reason)}>
                {reasonText(t, reason)}
              </span>
            )}
            {reason?.kind !== 'watchlist' &&
              companies.map((name) => (
                <span key={name} className="chip company">
                  <span>{name}</span>
                </span>
              ))}
            {tagsOf(article)
              .filter(({ state }) => state !== 'rejected' && state !== 'undecided')
              .map((tag) => (
                <Chip key={tag.name} tag={tag} color={colors.get(tag.name)} />
              ))}
            {!reason && <span className="row-source">{sources}</span>}
          </span>
          <span
            className="row-count"
            title={flashes > 1 ? `${t('event.flashCount', { count: flashes })}: ${sources}` : source}
          >
            {flashes > 1 && <b>{flashes}</b>}
          </span>
        </div>
        <Passage article={article} find={sought} />
      </div>
    </div>
  );
});
