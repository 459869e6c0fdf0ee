import { FileUp, Search, SearchX } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { tagTerm } from '../../shared/query/parse';
import { EVERYTHING, useNavigation, type Filter } from '../app/navigation';
import { Button } from '../common/Button';
import { EmptyState } from '../common/EmptyState';
import { api, useAction, useCall, useJob } from '../common/service';
import { ExportMenu } from '../transfer/ExportMenu';
import { useImport } from '../transfer/ImportProvider';
import { ArticleList } from './ArticleList';
import { Filters } from './Filters';
import { NextStep } from './NextStep';
import { Reader } from './Reader';
import { Welcome } from './Welcome';
import './inbox.css';

const MOST_TYPED_CHARACTERS = 500;

/** The bracket keeps a typed OR to itself. It is left open, so that an unclosed quotation cannot swallow its end. */
const queryOf = ({ state, tags, text }: Filter) =>
  [state, ...tags.map(tagTerm), text.trim() && `(${text}`].filter(Boolean).join(' ');

export function InboxView({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const { place, go } = useNavigation();
  const { filter } = place;
  const query = useDeferredValue(queryOf(filter));
  const keys = useCall('search', { query }).data;
  const [open, setOpen] = useState<{ key: number; query: string }>();
  const markRead = useAction((article: number) => api.markRead({ article }));
  const startImport = useImport();
  const importing = useJob('import') !== undefined;

  if (overview.articles === 0) return <Welcome />;
  // An article stays open when a correction takes it out of the list, but not when the filter changes.
  const selected = open && (open.query === query || keys?.includes(open.key)) ? open.key : keys?.[0];
  function select(key: number) {
    setOpen({ key, query });
    markRead(key);
  }

  return (
    <div className="inbox">
      <Filters overview={overview} />
      <div className="inbox-main">
        <header className="toolbar">
          <label className="search">
            <Search size={15} aria-hidden />
            <input
              type="search"
              aria-label={t('inbox.search')}
              placeholder={t('inbox.searchHint')}
              maxLength={MOST_TYPED_CHARACTERS}
              value={filter.text}
              onChange={({ target }) => go({ filter: { ...filter, text: target.value } })}
            />
          </label>
          <span className="hint">{keys && t('inbox.count', { count: keys.length })}</span>
          <Button icon={FileUp} isDisabled={importing} onPress={() => startImport()}>
            {t('import.action')}
          </Button>
          <ExportMenu query={query} articles={keys?.length ?? 0} />
        </header>
        <NextStep overview={overview} />
        {keys?.length === 0 && selected === undefined ? (
          <EmptyState icon={SearchX} title={t('inbox.noMatch')} text={t('inbox.noMatchHint')}>
            <Button onPress={() => go({ filter: EVERYTHING })}>{t('inbox.showAll')}</Button>
          </EmptyState>
        ) : (
          <div className="inbox-panes">
            <ArticleList key={query} keys={keys ?? []} selected={selected} onSelect={select} />
            {selected !== undefined && (
              <Reader key={selected} articleKey={selected} onChange={() => select(selected)} />
            )}
          </div>
        )}
      </div>
    </div>
  );
}
