import type { ReactNode } from 'react';

/** A card's title with a line below it, and the card's buttons beside them. */
export function CardHeader({ title, hint, children }: Record<'title' | 'hint', ReactNode> & { children?: ReactNode }) {
  return (
    <header>
      <div>
        <h2>{title}</h2>
        <p className="hint">{hint}</p>
      </div>
      {children}
    </header>
  );
}
