import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { useStored } from './use-stored';

const KEY_STEP = 24;

interface Props {
  /** Its class, and the name under which its width is kept. */
  name: string;
  label: string;
  /** Where the handle is. */
  edge: 'left' | 'right';
  children: ReactNode;
}

/** A pane whose width the analyst drags. Its class gives the usual width and the bounds, and a double click returns to that. */
export function ResizablePane({ name, label, edge, children }: Props) {
  const pane = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useStored<number | null>(`width ${name}`, null);

  function drag({ currentTarget, pointerId, clientX }: PointerEvent) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, right } = pane.current!.getBoundingClientRect();
    setWidth(Math.max(0, Math.round(edge === 'right' ? clientX - left : right - clientX)));
  }

  function nudge(event: KeyboardEvent) {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    if (!step) return;
    event.preventDefault();
    setWidth(pane.current!.offsetWidth + (edge === 'right' ? step : -step));
  }

  return (
    <div ref={pane} className={`pane ${name}`} style={{ width: width ?? undefined }}>
      {children}
      <div
        className={`pane-handle ${edge}`}
        role="separator"
        tabIndex={0}
        aria-label={label}
        aria-orientation="vertical"
        aria-valuenow={Math.round((100 * (width ?? 0)) / innerWidth)}
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onDoubleClick={() => setWidth(null)}
        onKeyDown={nudge}
      />
    </div>
  );
}
