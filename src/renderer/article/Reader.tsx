import { Building2 } from 'lucide-react';
import { memo, useEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { unwrapLines } from '../../shared/unwrap-lines';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { dateAndTime, languageOf } from '../common/format';
import { useCall } from '../common/service';
import { CompanyFromText } from '../companies/CompanyDialog';
import { Mentions } from '../companies/Mentions';
import { useMentions } from '../companies/use-mentions';
import { NoteMark } from '../notes/NoteMark';
import { Passages } from '../notes/Passages';
import { Reasons } from '../today/Reasons';
import { Afterword, MOST_CHARACTERS_SHOWN } from './Afterword';
import { FindBar } from './FindBar';
import { FlashList, LatestUpdate } from './FlashList';
import { useHighlight, wordFinder, type Finder } from './highlights';
import { Note } from './Note';
import { ReaderTools } from './ReaderTools';
import { RichText } from './RichText';
import { TagEditor } from './TagEditor';
import type { Flashes } from './use-flashes';
import type { Triage } from './use-triage';
import './reader.css';

const MOST_NAME_CHARACTERS = 60;
const NO_WORDS: string[] = [];
const NOTHING = wordFinder(NO_WORDS);

const PlainText = memo(({ body }: { body: string }) => unwrapLines(body.slice(0, MOST_CHARACTERS_SHOWN)));

interface Props {
  articleKey: number;
  triage: Triage;
  /** Those of its event, where it stands for one. */
  flashes?: Flashes;
  /** Whether to say why it has its priority. */
  isRanked?: boolean;
  /** Finds the words that were searched for. */
  sought?: Finder;
  /** A tag whose evidence shows until another is pointed at. */
  about?: string;
  /** So that the next key does not go to the button that was clicked to get here. */
  takesFocus?: boolean;
}

export function Reader({ articleKey, triage, flashes, isRanked, sought = NOTHING, about, takesFocus }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLElement>(null);
  const [hovered, setHovered] = useState<string>();
  const [companyName, setCompanyName] = useState<string>();
  const article = triage.shown;
  const details = useCall('details', { article: articleKey }, { fresh: true }).data;
  const [reasons] = useCall('priorityReasons', isRanked ? { keys: [articleKey] } : null, { fresh: true }).data ?? [];
  const pointed = hovered ?? triage.pointed ?? about;
  const evidence =
    useCall('evidence', pointed ? { article: articleKey, tag: pointed } : null, { fresh: true, quiet: true }).data ??
    NO_WORDS;

  const shown = article && details && article.title + (details.html ?? article.body);
  useHighlight('company', holder, useMentions(articleKey).find, shown);
  useHighlight('sought', holder, sought, shown);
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
  const hasFlashes = flashes && flashes.keys.length > 1;
  const isRich = details.html !== null && details.html.length <= 2 * MOST_CHARACTERS_SHOWN;
  return (
    <article ref={holder} className="reader" tabIndex={0} aria-label={title || source}>
      <FindBar holder={holder} />
      <div className="reader-column">
        <ReaderTools article={article} triage={triage} />
        <div className="byline">
          <span className={sample ? 'badge' : undefined}>{sample ? t('reader.sample') : source}</span>
          {details.author && <span>{details.author}</span>}
          {published && <time dateTime={published}>{dateAndTime(published)}</time>}
          {updated && <span className="badge accent">{t('reader.updated')}</span>}
          <NoteMark article={articleKey} />
        </div>
        {title && (
          <h2 lang={languageOf(title)} data-text>
            {title}
          </h2>
        )}
        {isRanked && (
          <p className="reader-reasons hint">
            <Reasons reasons={reasons} />
          </p>
        )}
        {hasFlashes && <LatestUpdate flashes={flashes} />}
        <Mentions article={articleKey} />
        <TagEditor article={article} triage={triage} about={about} onPoint={setHovered} />
        <Note article={article} triage={triage} />
        <div className={isRich ? 'body rich' : 'body'} lang={languageOf(body)} data-text>
          {isRich ? <RichText html={details.html!} article={articleKey} /> : <PlainText body={body} />}
        </div>
        {!isRich && body.length > MOST_CHARACTERS_SHOWN && <p className="hint">{t('reader.cut')}</p>}
        {!title && !body && <p className="hint">{t('reader.empty')}</p>}
        <Passages
          article={article}
          holder={holder}
          moreTools={(text) =>
            text.length <= MOST_NAME_CHARACTERS && (
              <Button variant="quiet" icon={Building2} onPress={() => setCompanyName(text)}>
                {t('watchlist.add')}
              </Button>
            )
          }
        />
        {companyName && (
          <CompanyFromText text={companyName} article={articleKey} onClose={() => setCompanyName(undefined)} />
        )}
        {hasFlashes && <FlashList flashes={flashes} />}
        <Afterword details={hasFlashes ? { ...details, copies: [] } : details} />
      </div>
    </article>
  );
}
