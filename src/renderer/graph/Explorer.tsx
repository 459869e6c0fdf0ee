import type { Core, Position } from 'cytoscape';
import { Download, Search, X } from 'lucide-react';
import { useDeferredValue, useMemo, useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { TagEstimate } from '../../shared/quality';
import { useNavigation } from '../app/navigation';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { Field, Select, Switch } from '../common/fields';
import { count, percent } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { notify } from '../common/notices';
import { Picker } from '../common/Picker';
import { api, useAction } from '../common/service';
import { tailLine } from '../quality/tail-line';
import { COLORINGS, TREND_COLORS, paletteFor, type Coloring } from './colors';
import { LinkDetails, NodeDetails, Trends } from './Details';
import { elementsOf, nodeId } from './drawing';
import { toGraphMl, toPng, toSvg } from './exports';
import { forgetPlaces, placesAround, placesFor, savePlaces } from './layout';
import { openingCuts, trendsOf, visiblePart, type Cuts, type LabelGraph, type Link, type TagNode } from './model';
import { Picture } from './Picture';
import { LinkTable, NodeTable } from './Tables';

const FORMATS = { png: 'PNG', svg: 'SVG', graphml: 'GraphML' };

const idOf = (part: TagNode | Link) => ('id' in part ? part.id : nodeId(part.name));

interface Props {
  graph: LabelGraph;
  metrics: Map<string, TagEstimate>;
  comparing: boolean;
  onOpen: (tags: TagNode[]) => void;
  /** The form that chooses the articles. */
  children: ReactNode;
}

export function Explorer({ graph, metrics, comparing, onOpen, children }: Props) {
  const { t } = useTranslation();
  const { tag } = useNavigation().place;
  const picture = useRef<Core>(null);
  const [tab, setTab] = useState<'picture' | 'tags' | 'links'>('picture');
  const [coloring, setColoring] = useState<Coloring>('community');
  const [ownCuts, setOwnCuts] = useState<Partial<Cuts>>({});
  const [chosenId, setChosenId] = useState(tag && nodeId(tag));
  const [focusName, setFocusName] = useState(tag);
  const [arrangement, setArrangement] = useState(0);
  const [searching, setSearching] = useState(false);
  useCommands({ search: () => setSearching(true), clear: () => (setChosenId(undefined), setFocusName(undefined)) });

  const cuts = useMemo(() => ({ ...openingCuts(graph), ...ownCuts }), [graph, ownCuts]);
  const drawnCuts = useDeferredValue(cuts);
  const focus = graph.nodes.find(({ name }) => name === focusName);
  const visible = useMemo(() => visiblePart(graph, drawnCuts, focus), [graph, drawnCuts, focus]);
  const { places, framing } = useMemo(
    () => ({
      places: focus ? placesAround(focus, visible) : placesFor(visible),
      framing: `${focus?.name} ${visible.nodes.length} ${arrangement}`,
    }),
    [visible, focus, arrangement],
  );
  const palette = useMemo(() => paletteFor(coloring, graph, metrics, tailLine()), [coloring, graph, metrics]);
  const elements = useMemo(
    () => elementsOf(visible, places, palette, drawnCuts.leastChance),
    [visible, places, palette, drawnCuts],
  );
  const chosen = chosenId ? [...graph.nodes, ...graph.links].find((part) => idOf(part) === chosenId) : undefined;

  function choose(part: TagNode | Link | undefined) {
    setChosenId(part && idOf(part));
    // A tag that the cuts hide is shown among its neighbours.
    if (part && 'name' in part && !visible.nodes.includes(part)) setFocusName(part.name);
  }

  function move(name: string, place: Position) {
    places.set(name, place);
    if (!focus) savePlaces(places);
  }

  const save = useAction(async (format: keyof typeof FORMATS) => {
    const text = format === 'graphml' ? toGraphMl(graph, metrics) : toSvg(picture.current!, palette);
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
  const legend = [
    ...palette.legend,
    ...(comparing
      ? (['new', 'growing'] as const).map((trend) => ({
          color: TREND_COLORS[trend],
          name: t(`graph.${trend}`),
          line: true,
        }))
      : []),
  ];

  return (
    <div className="split-page">
      <div className="side form">
        <h1>{t('graph.title')}</h1>
        {children}
        <Field label={t('graph.leastChance', { chance: percent(cuts.leastChance) })}>
          <input
            type="range"
            min={0.01}
            max={1}
            step={0.01}
            value={cuts.leastChance}
            onChange={({ target }) => setOwnCuts({ ...ownCuts, leastChance: target.valueAsNumber })}
          />
        </Field>
        <div className="pair">
          <Field label={t('graph.leastCount')}>
            <input
              type="number"
              min={1}
              value={cuts.leastCount || ''}
              onChange={({ target }) => setOwnCuts({ ...ownCuts, leastCount: target.valueAsNumber || 0 })}
            />
          </Field>
          <Field label={t('graph.coloring')}>
            <Select
              options={COLORINGS.map((own) => [own, t(`graph.colorings.${own}`)])}
              value={coloring}
              onChange={setColoring}
            />
          </Field>
        </div>
        <ul className="legend" aria-label={t('graph.legend')}>
          {legend.map((entry) => (
            <li key={entry.name}>
              <i className={'line' in entry ? 'line' : undefined} style={{ background: entry.color }} />
              <span className="clipped">{entry.name}</span>
            </li>
          ))}
        </ul>
        <p className="hint">{t('graph.reading')}</p>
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
          <span className="hint">
            {t('graph.showing', {
              shown: count(visible.nodes.length),
              tags: count(graph.nodes.length),
              articles: count(graph.articles),
            })}
          </span>
          {focus && (
            <Button icon={X} onPress={() => setFocusName(undefined)}>
              {t('graph.whole')}
            </Button>
          )}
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
              elements={elements}
              framing={framing}
              chosen={chosenId}
              onChoose={setChosenId}
              onMove={move}
              onRearrange={() => (forgetPlaces(), setArrangement(arrangement + 1))}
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
          {!chosen && comparing && <Trends links={trendsOf(graph)} onChoose={choose} />}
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
