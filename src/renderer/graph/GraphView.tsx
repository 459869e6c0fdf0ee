import { useDeferredValue, useMemo, useState } from 'react';
import type { Overview } from '../../shared/contract';
import { allOf, termFor } from '../../shared/query/compose';
import { useNavigation } from '../app/navigation';
import { useCall } from '../common/service';
import { EVERYTHING, daysQuery, todayIn } from '../inbox/filter';
import { Explorer } from './Explorer';
import { buildGraph, type TagNode } from './model';
import { ScopeForm, type Scope } from './Scope';
import './graph.css';

export function GraphView({ overview: { activeModel, timeZone } }: { overview: Overview }) {
  const { place, show } = useNavigation();
  const model = place.model ?? activeModel ?? undefined;
  const [typed, setScope] = useState<Scope>({
    source: model ? 'model' : 'library',
    query: '',
    suggestions: true,
    period: ['', ''],
    earlier: ['', ''],
  });
  const { source, query, suggestions, period, earlier } = useDeferredValue(typed);
  const within = (days: [string, string]) => ({ query: allOf(query, daysQuery(...days)), suggestions });

  const counts = useCall('cooccurrence', source === 'model' ? { model } : within(period)).data;
  const before = useCall('cooccurrence', source === 'compare' ? within(earlier) : null).data;
  const graph = useMemo(() => counts && buildGraph(counts, before), [counts, before]);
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

  if (!graph) return <div className="page" />;
  return (
    <Explorer graph={graph} metrics={metrics} comparing={source === 'compare'} onOpen={open}>
      <ScopeForm scope={typed} hasModel={Boolean(model)} newestDay={newestDay} onChange={setScope} />
    </Explorer>
  );
}
