import { Focus, Gauge, Inbox, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isTold, type TagEstimate } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { count, percent } from '../common/format';
import { VerdictBadge } from '../quality/VerdictBadge';
import { tailLine } from '../quality/tail-line';
import { wholePoints } from '../quality/whole-points';
import { lendersOf, otherEnd, type LabelGraph, type Link, type TagNode } from './model';

const MOST_NEIGHBOURS = 12;
const MOST_LENDERS = 4;

interface Shared {
  onOpen: (tags: TagNode[]) => void;
  onChoose: (chosen: TagNode | Link | undefined) => void;
}

function Panel({
  title,
  facts,
  onClose,
  children,
}: {
  title: string;
  facts: [string, ReactNode][];
  onClose: () => void;
  children: ReactNode;
}) {
  const { t } = useTranslation();
  return (
    <section className="graph-details" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Button variant="quiet" icon={X} aria-label={t('close')} onPress={onClose} />
      </header>
      <dl className="facts">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {children}
    </section>
  );
}

function Lenders({ node, onChoose }: Pick<Shared, 'onChoose'> & { node: TagNode }) {
  const { t } = useTranslation();
  const lenders = lendersOf(node).slice(0, MOST_LENDERS);
  return (
    <>
      <h3>{t('graph.lenders')}</h3>
      {lenders.length === 0 && <p className="hint">{t('graph.noLenders')}</p>}
      {lenders.map((link) => (
        <p key={link.id} className="lender">
          <button className="link" onClick={() => onChoose(link.to)}>
            {link.to.name}
          </button>
          <span className="hint">
            {t('graph.lends', { share: percent(link.forward), lift: link.lift.toFixed(link.lift < 10 ? 1 : 0) })}
          </span>
        </p>
      ))}
    </>
  );
}

export function NodeDetails({
  node,
  metrics,
  isFocus,
  onFocus,
  onOpen,
  onChoose,
}: Shared & { node: TagNode; metrics?: TagEstimate; isFocus: boolean; onFocus: () => void }) {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const scores: [string, ReactNode][] = metrics
    ? [
        ...(isTold(metrics.verdict) ? (['recall', 'precision', 'f1'] as const) : []).map((name): [string, string] => [
          t(`quality.columns.${name}`),
          wholePoints(metrics[name]),
        ]),
        [t('quality.columns.verdict'), <VerdictBadge key="verdict" verdict={metrics.verdict} />],
      ]
    : [];
  return (
    <Panel
      title={node.name}
      facts={[[t('inbox.articles'), count(node.count)], ...scores]}
      onClose={() => onChoose(undefined)}
    >
      <div className="actions">
        <Button icon={Inbox} onPress={() => onOpen([node])}>
          {t('graph.open')}
        </Button>
        <Button icon={Focus} aria-pressed={isFocus} onPress={onFocus}>
          {t('graph.focus')}
        </Button>
        {metrics && (
          <Button icon={Gauge} onPress={() => go({ view: 'quality', tag: node.name })}>
            {t('views.quality')}
          </Button>
        )}
      </div>
      {node.count < tailLine() && <Lenders node={node} onChoose={onChoose} />}
      {node.links.length > 0 && <h3>{t('graph.neighbours')}</h3>}
      <dl className="bars">
        {node.links
          .toSorted((a, b) => b.count - a.count)
          .slice(0, MOST_NEIGHBOURS)
          .map((link) => (
            <div key={link.id}>
              <dt>
                <button className="link" onClick={() => onChoose(link)}>
                  {otherEnd(link, node).name}
                </button>
              </dt>
              <dd>
                <i style={{ width: percent((0.65 * link.count) / node.count) }} />
                {percent(link.count / node.count)}
              </dd>
            </div>
          ))}
      </dl>
    </Panel>
  );
}

export function LinkDetails({ link, onOpen, onChoose }: Shared & { link: Link }) {
  const { t } = useTranslation();
  const { from, to, forward, backward, lift, before } = link;
  const facts: [string, string][] = [
    [t('graph.together'), count(link.count)],
    ...(before === undefined ? [] : [[t('graph.earlier'), count(before)] as [string, string]]),
    [t('graph.chance', { given: from.name, tag: to.name }), percent(forward)],
    [t('graph.chance', { given: to.name, tag: from.name }), percent(backward)],
    [t('graph.lift'), `${lift.toFixed(1)}×`],
  ];
  return (
    <Panel title={`${from.name} → ${to.name}`} facts={facts} onClose={() => onChoose(undefined)}>
      <p className="hint">{t('graph.liftHint')}</p>
      <div className="actions">
        <Button icon={Inbox} onPress={() => onOpen([from, to])}>
          {t('graph.open')}
        </Button>
        {[from, to].map((node) => (
          <Button key={node.name} variant="quiet" onPress={() => onChoose(node)}>
            {node.name}
          </Button>
        ))}
      </div>
    </Panel>
  );
}

/** Most links are on under one article in a hundred. */
const share = (fraction: number) => fraction.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });

export function Trends({
  graph: { articles, earlierArticles = 0 },
  links,
  onChoose,
}: Pick<Shared, 'onChoose'> & { graph: LabelGraph; links: Link[] }) {
  const { t } = useTranslation();
  return (
    <section className="graph-details" aria-label={t('graph.rising')}>
      <h2>{t('graph.rising')}</h2>
      <p className="hint">
        {t(links.length > 0 ? 'graph.risingHint' : 'graph.noTrends', { earlier: earlierArticles, later: articles })}
      </p>
      <dl className="facts trends">
        {links.map((link) => (
          <div key={link.id}>
            <dt>
              <button className="link" onClick={() => onChoose(link)}>
                {link.from.name} – {link.to.name}
              </button>
            </dt>
            <dd>
              <span className={link.trend === 'new' ? 'badge bad' : 'badge warn'}>
                {share(link.before! / earlierArticles)} → {share(link.count / articles)}
              </span>
              <small className="hint">{t('graph.risingCounts', { earlier: link.before, later: link.count })}</small>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
