import { useTranslation } from 'react-i18next';
import type { TagEstimate } from '../../shared/quality';
import { percent } from '../common/format';
import { SortedTable, type Column } from '../common/SortedTable';
import { wholePoints } from '../quality/whole-points';
import { communityName, f1Of } from './colors';
import type { LabelGraph, Link, TagNode } from './model';

interface Props {
  graph: LabelGraph;
  onChoose: (chosen: TagNode | Link) => void;
}

export function NodeTable({ graph, metrics, onChoose }: Props & { metrics: Map<string, TagEstimate> }) {
  const { t } = useTranslation();
  const names = new Map(graph.communities.map((community) => [community.rank, communityName(community)]));
  const f1 = ({ name }: TagNode) => f1Of(metrics, name);
  const columns: Column<TagNode>[] = [
    {
      name: t('tags.tag'),
      text: true,
      value: ({ name }) => name,
      cell: (node) => (
        <button className="link" onClick={() => onChoose(node)}>
          {node.name}
        </button>
      ),
    },
    { name: t('inbox.articles'), value: ({ count }) => count },
    { name: t('graph.colorings.community'), text: true, value: ({ community }) => names.get(community)! },
    { name: t('graph.links'), value: ({ links }) => links.length },
    { name: t('quality.columns.f1'), value: f1, cell: (node) => wholePoints(f1(node)) },
  ];
  return <SortedTable caption={t('graph.tableHint')} rows={graph.nodes} columns={columns} first={1} />;
}

export function LinkTable({ graph: { links }, onChoose }: Props) {
  const { t } = useTranslation();
  const title = ({ from, to }: Link) => `${from.name} → ${to.name}`;
  const columns: Column<Link>[] = [
    {
      name: 'A → B',
      text: true,
      value: title,
      cell: (link) => (
        <button className="link" onClick={() => onChoose(link)}>
          {title(link)}
        </button>
      ),
    },
    { name: t('graph.together'), value: ({ count }) => count },
    { name: 'p(B | A)', value: ({ forward }) => forward, cell: ({ forward }) => percent(forward) },
    { name: 'p(A | B)', value: ({ backward }) => backward, cell: ({ backward }) => percent(backward) },
    { name: t('graph.lift'), value: ({ lift }) => lift, cell: ({ lift }) => `${lift.toFixed(1)}×` },
  ];
  if (links[0]?.before !== undefined)
    columns.push(
      { name: t('graph.earlier'), value: ({ before }) => before! },
      { name: t('graph.trend'), text: true, value: ({ trend }) => (trend ? t(`graph.${trend}`) : null) },
    );
  return <SortedTable caption={t('graph.tableHint')} rows={links} columns={columns} first={1} />;
}
