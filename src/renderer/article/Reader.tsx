import { Archive, CheckCheck, ExternalLink, Mail, MailOpen, Star, StickyNote } from 'lucide-react';
import { memo, useEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article, ArticleDetails } from '../../shared/articles';
import { mentionFinder } from '../../shared/companies';
import { unwrapLines } from '../../shared/unwrap-lines';
import { keysOf, labelOf, useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { languageOf, wallClock } from '../common/format';
import { useCall } from '../common/service';
import { useHighlight, wordFinder } from './highlights';
import { Note } from './Note';
import { RichText } from './RichText';
import { TagEditor } from './TagEditor';
import type { Triage } from './use-triage';
import './reader.css';

/** Laying out more would freeze the window. */
const MOST_CHARACTERS_SHOWN = 200_000;
const NO_WORDS: string[] = [];

const PlainText = memo(({ body }: { body: string }) => unwrapLines(body.slice(0, MOST_CHARACTERS_SHOWN)));

function Tools({ article, triage: { commands } }: { article: Article; triage: Triage }) {
  const { t } = useTranslation();
  const { starred, archived, read, reviewed, suggested, url } = article;
  const tool = (name: 'star' | 'archive' | 'read' | 'note' | 'original', icon: typeof Star, pressed?: boolean) => (
    <span title={`${labelOf(name)} (${keysOf(name)[0]})`}>
      <Button variant="quiet" icon={icon} aria-label={labelOf(name)} aria-pressed={pressed} onPress={commands[name]} />
    </span>
  );
  return (
    <div className="reader-tools">
      {tool('star', Star, starred)}
      {tool('note', StickyNote)}
      {tool('read', read ? MailOpen : Mail)}
      {tool('archive', Archive, archived)}
      {url && /^https?:\/\//i.test(url) && tool('original', ExternalLink)}
      <Button
        variant={reviewed ? 'quiet' : 'plain'}
        icon={CheckCheck}
        aria-pressed={reviewed}
        onPress={reviewed ? commands.reopen : commands.markReviewed}
      >
        {t(reviewed ? 'reader.reviewed' : suggested.length > 0 ? 'reader.acceptAndReview' : 'reader.review')}
      </Button>
    </div>
  );
}

function Afterword({ details: { copies, earlier, categories } }: { details: ArticleDetails }) {
  const { t } = useTranslation();
  const [opened, setOpened] = useState<number>();
  const [copy] = useCall('articles', opened ? { keys: [opened] } : null, { fresh: true }).data ?? [];
  return (
    <footer>
      {categories.length > 0 && <p className="hint">{t('reader.categories', { names: categories.join(' · ') })}</p>}
      {earlier && (
        <details>
          <summary>{t('reader.earlier')}</summary>
          <p className="quoted">
            <b>{earlier.title}</b>
            {'\n'}
            {earlier.body.slice(0, MOST_CHARACTERS_SHOWN)}
          </p>
        </details>
      )}
      {copies.map(({ key, source, title }) => (
        <details key={key} name="copies" onToggle={({ newState }) => newState === 'open' && setOpened(key)}>
          <summary>
            {t('reader.copy', { source })} {title}
          </summary>
          <p className="quoted">{copy?.key === key && copy.body.slice(0, MOST_CHARACTERS_SHOWN)}</p>
        </details>
      ))}
    </footer>
  );
}

interface Props {
  articleKey: number;
  triage: Triage;
  /** Words that were searched for. */
  sought?: string[];
  /** A tag whose evidence shows until another is pointed at. */
  about?: string;
  /** So that the next key does not go to the button that was clicked to get here. */
  takesFocus?: boolean;
}

export function Reader({ articleKey, triage, sought = NO_WORDS, about, takesFocus }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLElement>(null);
  const [hovered, setHovered] = useState<string>();
  const article = triage.shown;
  const details = useCall('details', { article: articleKey }, { fresh: true }).data;
  const companies = useCall('companies', {}).data;
  const pointed = hovered ?? triage.pointed ?? about;
  const evidence =
    useCall('evidence', pointed ? { article: articleKey, tag: pointed } : null, { fresh: true, quiet: true }).data ??
    NO_WORDS;

  const shown = article && details && article.title + (details.html ?? article.body);
  useHighlight(
    'company',
    holder,
    useMemo(() => mentionFinder(companies ?? []), [companies]),
    shown,
  );
  useHighlight(
    'sought',
    holder,
    useMemo(() => wordFinder(sought), [sought]),
    shown,
  );
  useHighlight(
    'evidence',
    holder,
    useMemo(() => wordFinder(evidence), [evidence]),
    shown,
  );
  useEffect(() => {
    if (takesFocus) (document.activeElement as HTMLElement | null)?.blur();
  }, [takesFocus]);
  useCommands({ scroll: () => holder.current?.scrollBy({ top: 0.8 * holder.current.clientHeight }) });
  if (!article || !details) return <article className="reader" />;

  const { title, body, source, published, sample, updated } = article;
  const isRich = details.html !== null && details.html.length <= 2 * MOST_CHARACTERS_SHOWN;
  return (
    <article ref={holder} className="reader" tabIndex={0} aria-label={title || source}>
      <div className="reader-column">
        <Tools article={article} triage={triage} />
        <div className="byline">
          <span className={sample ? 'badge' : undefined}>{sample ? t('reader.sample') : source}</span>
          {details.author && <span>{details.author}</span>}
          {published && (
            <time dateTime={published}>{wallClock(published, { dateStyle: 'long', timeStyle: 'short' })}</time>
          )}
          {updated && <span className="badge accent">{t('reader.updated')}</span>}
        </div>
        {title && (
          <h2 lang={languageOf(title)} data-text>
            {title}
          </h2>
        )}
        <TagEditor article={article} triage={triage} onPoint={setHovered} />
        <Note article={article} triage={triage} />
        <div className={isRich ? 'body rich' : 'body'} lang={languageOf(body)} data-text>
          {isRich ? <RichText html={details.html!} article={articleKey} /> : <PlainText body={body} />}
        </div>
        {!isRich && body.length > MOST_CHARACTERS_SHOWN && <p className="hint">{t('reader.cut')}</p>}
        {!title && !body && <p className="hint">{t('reader.empty')}</p>}
        <Afterword details={details} />
      </div>
    </article>
  );
}
