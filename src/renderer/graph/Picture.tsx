import cytoscape, { type Core, type ElementDefinition, type EventObject, type Position } from 'cytoscape';
import { Maximize, Minus, Plus, Shuffle } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type RefObject } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../common/Button';
import { placeLabels, styleSheet } from './drawing';

const PADDING = 44;
const SETTLE_MS = 80;
const ZOOM_STEP = 1.4;
const CLOSEST_FIT = 1.3;

interface Props {
  handleRef: RefObject<Core | null>;
  elements: ElementDefinition[];
  /** The view is fitted again when this changes. */
  framing: unknown;
  chosen?: string;
  onChoose: (id: string | undefined) => void;
  onMove: (name: string, place: Position) => void;
  onRearrange?: () => void;
}

function fit(picture: Core): void {
  picture.fit(undefined, PADDING);
  if (picture.zoom() > CLOSEST_FIT) picture.zoom(CLOSEST_FIT).center();
}

export function Picture({ handleRef, elements, framing, chosen, onChoose, onMove, onRearrange }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLDivElement>(null);
  const framed = useRef<unknown>(null);
  const choose = useEffectEvent(({ target }: EventObject) =>
    onChoose(target === handleRef.current ? undefined : (target as cytoscape.Singular).id()),
  );
  const move = useEffectEvent(({ target }: cytoscape.EventObjectNode) =>
    onMove(target.data('name') as string, { ...target.position() }),
  );

  useEffect(() => {
    const picture = cytoscape({
      container: holder.current,
      style: styleSheet(),
      minZoom: 0.05,
      maxZoom: 4,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    let timer: ReturnType<typeof setTimeout>;
    picture.on('viewport dragfree resize', () => {
      clearTimeout(timer);
      timer = setTimeout(() => placeLabels(picture), SETTLE_MS);
    });
    // Until the analyst moves the view, it follows the room that it has.
    let moved = false;
    picture.on('dragpan scrollzoom pinchzoom', () => (moved = true)).on('resize', () => moved || fit(picture));
    picture.on('tap', (event) => choose(event)).on('dragfree', 'node', (event) => move(event));
    picture.on('mouseover mouseout', 'node, edge', ({ type }) =>
      picture.container()!.classList.toggle('pointing', type === 'mouseover'),
    );
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const restyle = () => void picture.style(styleSheet());
    scheme.addEventListener('change', restyle);
    handleRef.current = picture;
    framed.current = null;
    return () => {
      clearTimeout(timer);
      scheme.removeEventListener('change', restyle);
      // A resize that is under way is still reported after this.
      picture.removeAllListeners();
      picture.destroy();
    };
  }, [handleRef]);

  useEffect(() => {
    const picture = handleRef.current!;
    picture.batch(() => (picture.elements().remove(), picture.add(structuredClone(elements))));
    holder.current!.classList.remove('pointing');
    if (framed.current !== framing) fit(picture);
    framed.current = framing;
  }, [handleRef, elements, framing]);

  useEffect(() => {
    const picture = handleRef.current!;
    const target = picture.getElementById(chosen ?? '');
    picture.batch(() => {
      picture.elements().removeClass('faded near chosen');
      if (target.empty()) return;
      const around = target.nodes().closedNeighborhood().union(target).union(target.edges().connectedNodes());
      picture.elements().difference(around).addClass('faded');
      around.addClass('near');
      target.addClass('chosen');
    });
    const [view, { x1, y1 }] = [picture.extent(), target.boundingBox()];
    if (target.nonempty() && (x1 < view.x1 || x1 > view.x2 || y1 < view.y1 || y1 > view.y2)) picture.center(target);
    placeLabels(picture);
    picture.one('render', () => holder.current?.setAttribute('data-drawn', String(elements.length)));
  }, [handleRef, elements, chosen]);

  function zoom(factor: number) {
    const picture = handleRef.current!;
    picture.zoom({
      level: picture.zoom() * factor,
      renderedPosition: { x: picture.width() / 2, y: picture.height() / 2 },
    });
  }

  return (
    <div className="picture">
      <div ref={holder} className="canvas" role="img" aria-label={t('graph.pictureLabel')} />
      <div className="zoom">
        <Button variant="quiet" icon={Plus} aria-label={t('graph.zoomIn')} onPress={() => zoom(ZOOM_STEP)} />
        <Button variant="quiet" icon={Minus} aria-label={t('graph.zoomOut')} onPress={() => zoom(1 / ZOOM_STEP)} />
        <Button variant="quiet" icon={Maximize} aria-label={t('graph.fit')} onPress={() => fit(handleRef.current!)} />
        {onRearrange && (
          <Button variant="quiet" icon={Shuffle} aria-label={t('graph.rearrange')} onPress={onRearrange} />
        )}
      </div>
    </div>
  );
}
