import * as Plot from '@observablehq/plot';
import { useRef, type PointerEvent } from 'react';

interface Props {
  label: string;
  options: Plot.PlotOptions & { width: number };
  /** Called with the values under the pointer, while it is pressed. */
  onDrag?: (x: number, y: number) => void;
}

export function PlotArea({ label, options, onDrag }: Props) {
  const drawn = useRef<Plot.Plot>(null);

  function draw(holder: HTMLDivElement) {
    const chart = Plot.plot(options);
    // The content policy allows no inline style sheet, so charts.css does its work.
    chart.querySelector('style')?.remove();
    chart.setAttribute('aria-hidden', 'true');
    holder.append(chart);
    drawn.current = chart;
    return () => chart.remove();
  }

  function drag(event: PointerEvent<HTMLDivElement>) {
    if (!onDrag || event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const value = (axis: 'x' | 'y', pixels: number) =>
      drawn.current!.scale(axis)!.invert!((pixels * options.width) / width) as number;
    onDrag(value('x', event.clientX - left), value('y', event.clientY - top));
  }

  return (
    <div
      ref={draw}
      className={onDrag ? 'plot draggable' : 'plot'}
      role="img"
      aria-label={label}
      onPointerDown={drag}
      onPointerMove={drag}
    />
  );
}
