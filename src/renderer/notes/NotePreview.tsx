import { useLayoutEffect, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { NotePage } from '../../shared/note-page/compose';
import { pageMarkup } from '../../shared/note-page/html';
import { PAPER, layoutOf } from '../../shared/note-page/layout';

const { width, height, side, top, bottom } = PAPER;
// The window's rule for English reaches the host, and would narrow Chinese commas.
const SHEET = `:host { all: initial; display: block; } .sheet { font-variant-east-asian: normal; box-sizing: border-box; width: ${width}pt; min-height: ${height}pt; padding: ${top}pt ${side}pt ${bottom}pt; background: #fff; } .entry, .masthead { scroll-margin: 60px; }`;
const PIXELS_A_POINT = 4 / 3;

interface Props {
  page: NotePage;
  /** The place, among the printed events, of the one that is being written, which is kept in view. With -1, the top is. */
  followed: number;
}

/** The very markup that is printed, in a shadow tree so that the window's styles stay out of it. */
export function NotePreview({ page, followed }: Props) {
  const { t } = useTranslation();
  const holder = useRef<HTMLDivElement>(null);
  const layout = useMemo(() => layoutOf(page), [page]);

  useLayoutEffect(() => {
    const root = holder.current!.shadowRoot ?? holder.current!.attachShadow({ mode: 'open' });
    const [{ body, styles }, sheet] = [pageMarkup(page, layout), new CSSStyleSheet()];
    sheet.replaceSync(SHEET + styles);
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = `<div class="sheet">${body.source}</div>`;
    for (const link of root.querySelectorAll('a')) link.removeAttribute('href');
  }, [page, layout]);

  useLayoutEffect(() => {
    const root = holder.current!.shadowRoot!;
    (root.querySelectorAll('.entry')[followed] ?? root.querySelector('.masthead'))?.scrollIntoView({
      block: 'nearest',
    });
  }, [followed]);

  useLayoutEffect(() => {
    const paper = holder.current!;
    const observer = new ResizeObserver(([frame]) => {
      paper.style.zoom = String(Math.min(1.25, frame!.contentRect.width / (width * PIXELS_A_POINT)));
    });
    observer.observe(paper.parentElement!);
    return () => observer.disconnect();
  }, []);

  return (
    <div className="note-preview" role="region" tabIndex={0} aria-label={t('reports.preview')}>
      <p className="hint" role="status">
        {t(layout.isOnePage ? 'note.onePage' : 'note.morePages')}
      </p>
      <div ref={holder} className="note-paper" />
    </div>
  );
}
