import { ArrowDownWideNarrow, Layers } from 'lucide-react';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { wantedTerms } from '../../shared/query/compose';
import { parseQuery } from '../../shared/query/parse';
import { SORTS, type Listing } from '../../shared/triage';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { MenuButton } from '../common/MenuButton';
import { useCall } from '../common/service';
import { useStored } from '../common/use-stored';

/** How the analyst likes their lists: the order, and whether an event is one row. */
export function useArrangement(query: string) {
  const [chosen, setSort] = useStored<Listing['sort']>('sort', 'newest');
  const [byEvent, setByEvent] = useStored('byEvent', true);
  const isWatching = Boolean(useCall('search', { query: 'is:watched', limit: 1 }).data?.length);
  const terms = useMemo(() => new Set(wantedTerms(parseQuery(query)).map(({ type }) => type)), [query]);
  const isByMeaning = terms.has('like') || terms.has('related');
  const sorts = SORTS.filter((own) =>
    own === 'relevance' ? isByMeaning || terms.has('text') : !isByMeaning && (own !== 'watched' || isWatching),
  );
  const sort = sorts.includes(chosen) ? chosen : sorts[0]!;
  // Only events have a priority.
  const events = byEvent || sort === 'priority';
  return {
    listing: useMemo((): Listing => ({ query, sort, events }), [query, sort, events]),
    sorts,
    setSort,
    setByEvent,
  };
}

export function Arrangement({
  listing: { sort, events },
  sorts,
  setSort,
  setByEvent,
}: ReturnType<typeof useArrangement>) {
  const { t } = useTranslation();
  const group = () => setByEvent(!events);
  useCommands({
    sort: () => setSort(sorts[(sorts.indexOf(sort) + 1) % sorts.length]!),
    group: sort !== 'priority' && group,
  });
  return (
    <>
      <MenuButton
        variant="quiet"
        icon={ArrowDownWideNarrow}
        aria-label={`${t('sorts.title')}: ${t(`sorts.${sort}`)}`}
        heading={t('sorts.title')}
        items={sorts.map((own) => [t(`sorts.${own}`), () => setSort(own)])}
      >
        {t(`sorts.${sort}`)}
      </MenuButton>
      <Button variant="quiet" icon={Layers} aria-pressed={events} isDisabled={sort === 'priority'} onPress={group}>
        {t('inbox.byEvent')}
      </Button>
    </>
  );
}
