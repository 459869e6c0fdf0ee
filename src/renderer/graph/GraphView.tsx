import { useDeferredValue, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../shared/contract';
import { isBrought } from '../../shared/model-list';
import { allOf, termFor } from '../../shared/query/compose';
import { useNavigation } from '../app/navigation';
import { useCall } from '../common/service';
import { EVERYTHING, daysQuery, todayIn } from '../inbox/filter';
import { useShownModel } from '../models/use-shown-model';
import { Explorer } from './Explorer';
import { buildGraph, type TagNode } from './model';
import { areInOrder } from './periods';
import { ScopeForm, useScope } from './Scope';
import './graph.css';

/** A model that has learned from fewer articles shows less than its suggestions on the news do. */
const ENOUGH_TRAINING = 100;

export function GraphView({ overview: { timeZone } }: { overview: Overview }) {
  const { t } = useTranslation();
  const { show } = useNavigation();
  const { models, shown } = useShownModel();
  const model = shown?.id;
  const hasOwnModel = shown !== undefined && !isBrought(shown);
  const [chosen, setScope] = useScope(hasOwnModel && shown.trainArticles >= ENOUGH_TRAINING ? 'model' : 'library');
  const source = chosen.source === 'model' && !hasOwnModel ? 'library' : chosen.source;
  const { query, suggestions, earlier, ...periods } = useDeferredValue(chosen);
  const period = source === 'compare' ? periods.later : periods.period;
  const within = (days: [string, string]) => ({ query: allOf(query, daysQuery(...days)), suggestions });

  const counts = useCall('cooccurrence', !models ? null : source === 'model' ? { model } : within(period)).data;
  const comparing = source === 'compare' && areInOrder(earlier, period);
  const before = useCall('cooccurrence', comparing ? within(earlier) : null).data;
  const graph = useMemo(
    () => counts && buildGraph(counts, comparing ? before : undefined),
    [counts, before, comparing],
  );
  // The picture need not wait for the scores.
  const labels = useCall('estimateQuality', model && counts ? { model } : null, { quiet: true }).data?.tagEstimates;
  const metrics = useMemo(() => new Map(labels?.map((label) => [label.name, label])), [labels]);
  const newest = useCall('search', { limit: 1 }).data;
  const newestDay =
    useCall('articles', newest ? { keys: newest } : null).data?.[0]?.published?.slice(0, 10) ?? todayIn(timeZone);

  function open(tags: TagNode[]) {
    const terms = tags.map(({ name }) => termFor(source !== 'model' && suggestions ? 'tag' : 'confirmed', name));
    show({ ...EVERYTHING, text: allOf(...terms, source === 'model' ? 'is:train' : within(period).query) });
  }

  const span = (days: [string, string]) => days.some(Boolean) && days.map((day) => day || '…').join(' – ');
  const about =
    source === 'model'
      ? [t('graph.sources.model')]
      : [query, span(period), comparing && t('graph.against', { period: span(earlier) || '…' })];

  if (!graph) return <div className="page" />;
  return (
    <Explorer
      graph={graph}
      metrics={metrics}
      comparing={comparing}
      about={about.filter(Boolean).join(' · ')}
      onOpen={open}
    >
      <ScopeForm scope={{ ...chosen, source }} hasModel={hasOwnModel} newestDay={newestDay} onChange={setScope} />
    </Explorer>
  );
}
