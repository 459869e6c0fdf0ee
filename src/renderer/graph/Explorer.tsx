import type { Core } from 'cytoscape';
import { ArrowLeft, Download, Search } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TagEstimate } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { Field, Select, Switch } from '../common/fields';
import { count } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { notify } from '../common/notices';
import { Picker } from '../common/Picker';
import { api, useAction } from '../common/service';
import { tailLine } from '../quality/tail-line';
import { COLORINGS, TREND_COLORS, communityName, paletteFor, type Coloring, type Key } from './colors';
import { opensOnCommunities } from './communities';
import { CutsForm } from './CutsForm';
import { LinkDetails, NodeDetails, Trends } from './Details';
import { nodeId } from './drawing';
import { toGraphMl, toPng, toSvg } from './exports';
import { Legend } from './Legend';
import { trendsOf, type LabelGraph, type Link, type TagNode } from './model';
import { communityId } from './overview';
import { Picture } from './Picture';
import { LinkTable, NodeTable } from './Tables';
import { useDrawing, type Level } from './use-drawing';

const FORMATS = { png: 'PNG', svg: 'SVG', graphml: 'GraphML' };

const idOf = (part: TagNode | Link) => ('id' in part ? part.id : nodeId(part.name));

interface Props {
  graph: LabelGraph;
  metrics: Map<string, TagEstimate>;
  comparing: boolean;
  /** Which articles it is built from, in words. */
  about: string;
  onOpen: (tags: TagNode[]) => void;
  /** The form that chooses the articles. */
  children: ReactNode;
}

export function Explorer({ graph, metrics, comparing, about, onOpen, children }: Props) {
  const { t } = useTranslation();
  const { tag } = useNavigation().place;
  const picture = useRef<Core>(null);
  const [tab, setTab] = useState<'picture' | 'tags' | 'links'>('picture');
  const [coloring, setColoring] = useState<Coloring>('community');
  const [chosenId, setChosenId] = useState(tag && nodeId(tag));
  const [focusName, setFocusName] = useState(tag);
  const [wanted, setWanted] = useState<Level>();
  const [openedBy, setOpenedBy] = useState<string>();
  const [searching, setSearching] = useState(false);

  const isLarge = opensOnCommunities(graph);
  const trends = useMemo(() => trendsOf(graph), [graph]);
  const levels: Level[] = isLarge
    ? [...(trends.length > 0 ? (['rising'] as const) : []), 'communities', 'all']
    : ['all'];
  const level = wanted && levels.includes(wanted) ? wanted : levels[0]!;
  const focus = graph.nodes.find(({ name }) => name === focusName);
  // A community is known by its first tag, since its rank changes with the articles.
  const opened =
    level === 'communities'
      ? graph.communities.find(({ nodes }) => nodes.some(({ name }) => name === openedBy))
      : undefined;
  const palette = useMemo(() => paletteFor(coloring, graph, metrics, tailLine()), [coloring, graph, metrics]);
  const drawing = useDrawing({ graph, palette, level, opened, focus });
  const { visible, isOverview } = drawing;
  const chosen = chosenId ? [...graph.nodes, ...graph.links].find((part) => idOf(part) === chosenId) : undefined;

  function open(rank?: number) {
    setWanted('communities');
    setOpenedBy(graph.communities.find((community) => community.rank === rank)?.nodes[0]!.name);
    setFocusName(undefined);
    setChosenId(undefined);
  }

  function choose(part: TagNode | Link | undefined) {
    setChosenId(part && idOf(part));
    const node = part && ('name' in part ? part : part.from);
    // A tag that the picture lacks is shown among its neighbours.
    if (node && (isOverview ? tab === 'picture' : !visible.nodes.includes(node))) setFocusName(node.name);
  }

  function tap(id: string | undefined) {
    const community = graph.communities.find(({ rank }) => communityId(rank) === id);
    if (community) open(community.rank);
    else setChosenId(id);
  }

  const back = () => (focus ? (setFocusName(undefined), setChosenId(undefined)) : setOpenedBy(undefined));
  useCommands({ search: () => setSearching(true), clear: () => (chosen && !focus ? setChosenId(undefined) : back()) });

  const trendKeys = (['new', 'growing'] as const).map((trend) => ({
    color: TREND_COLORS[trend],
    name: t(`graph.${trend}`),
    isLine: true,
  }));
  const keys: Key[] = [...palette.legend, ...(comparing ? trendKeys : [])];
  const reading = t(isOverview ? 'graph.readingCommunities' : 'graph.reading');
  const showing = isOverview
    ? t('graph.showingCommunities', { tags: count(graph.nodes.length), articles: count(graph.articles) })
    : t('graph.showing', {
        shown: count(visible.nodes.length),
        tags: count(graph.nodes.length),
        articles: count(graph.articles),
      });

  function pictureAsSvg(): string {
    const drawn = new Set(visible.nodes.map(({ community }) => community));
    return toSvg(picture.current!, {
      title: [t('graph.title'), focus ? focus.name : opened && communityName(opened)].filter(Boolean).join(' · '),
      keys: keys.filter(({ community }) => community === undefined || drawn.has(community)),
      notes: [[showing, about].filter(Boolean).join(' · '), ...reading.split(/(?<=\. |。)/)],
    });
  }

  const save = useAction(async (format: keyof typeof FORMATS) => {
    const text = format === 'graphml' ? toGraphMl(graph, metrics) : pictureAsSvg();
    const file = await api.savePicture({
      format,
      name: t('graph.title'),
      bytes: format === 'png' ? await toPng(text) : new TextEncoder().encode(text),
    });
    if (file) notify('success', t('export.written', { file }));
  });
  const formats = (Object.keys(FORMATS) as (keyof typeof FORMATS)[]).filter(
    (format) => tab === 'picture' || format === 'graphml',
  );

  return (
    <div className="split-page">
      <div className="side form">
        <h1>{t('graph.title')}</h1>
        {children}
        {isLarge && (
          <Field label={t('graph.level')}>
            <Select
              options={levels.map((own) => [own, t(`graph.levels.${own}`)])}
              value={level}
              onChange={(own) => (open(), setWanted(own))}
            />
          </Field>
        )}
        <Field label={t('graph.coloring')}>
          <Select
            options={COLORINGS.map((own) => [own, t(`graph.colorings.${own}`)])}
            value={coloring}
            onChange={setColoring}
          />
        </Field>
        {drawing.cuts && <CutsForm cuts={drawing.cuts} onChange={drawing.cut} />}
        <p className="hint">
          {reading} {isOverview && t('graph.clickToOpen')}
          {graph.nodes.length > 1 && !graph.links.some(({ isStrong }) => isStrong) && t('graph.noLinks')}
        </p>
        <Legend keys={keys} open={opened?.rank} onOpen={isLarge ? open : undefined} />
      </div>
      <div className="graph-main">
        <header className="toolbar">
          <Switch
            label={t('graph.title')}
            options={[
              ['picture', t('graph.picture')],
              ['tags', t('views.tags')],
              ['links', t('graph.links')],
            ]}
            value={tab}
            onChange={setTab}
          />
          {(focus ?? opened) && (
            <Button icon={ArrowLeft} onPress={back}>
              {t(focus ? 'graph.unfocus' : 'graph.allCommunities')}
            </Button>
          )}
          <span className="hint">{showing}</span>
          <Button icon={Search} onPress={() => setSearching(true)}>
            {t('filters.find')}
          </Button>
          <MenuButton
            icon={Download}
            isDisabled={graph.nodes.length === 0}
            items={formats.map((format) => [FORMATS[format], () => save(format)])}
          >
            {t('export.action')}
          </MenuButton>
        </header>
        <div className="graph-panes">
          {graph.nodes.length === 0 ? (
            <p className="empty-state hint">{t('graph.empty')}</p>
          ) : tab === 'picture' ? (
            <Picture
              handleRef={picture}
              elements={drawing.elements}
              framing={drawing.framing}
              chosen={isOverview ? undefined : chosenId}
              onChoose={tap}
              onMove={drawing.move}
              onRearrange={drawing.rearrange}
            />
          ) : (
            <div className="graph-table">
              {tab === 'tags' ? (
                <NodeTable graph={visible} metrics={metrics} onChoose={choose} />
              ) : (
                <LinkTable graph={visible} onChoose={choose} />
              )}
            </div>
          )}
          {chosen && 'name' in chosen && (
            <NodeDetails
              node={chosen}
              metrics={metrics.get(chosen.name)}
              isFocus={chosen === focus}
              onFocus={() => setFocusName(chosen === focus ? undefined : chosen.name)}
              onOpen={onOpen}
              onChoose={choose}
            />
          )}
          {chosen && 'id' in chosen && <LinkDetails link={chosen} onOpen={onOpen} onChoose={choose} />}
          {!chosen && comparing && <Trends graph={graph} links={trends} onChoose={choose} />}
        </div>
      </div>
      {searching && (
        <Picker
          title={t('filters.find')}
          choices={graph.nodes.map((node) => ({ label: node.name, hint: count(node.count), run: () => choose(node) }))}
          onClose={() => setSearching(false)}
        />
      )}
    </div>
  );
}
