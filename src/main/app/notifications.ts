import { Notification } from 'electron';
import type { Matches } from '../../shared/contract';
import { escapeMarkup } from '../../shared/markup';
import { preferences } from './preferences';
import { showWindow } from './window';
import { WORDS } from './words';

/** One for each view. A notification that nothing refers to would be collected, and lose its click. */
const shown = new Map<string, Notification>();

export function notifyOf({ view, query, stories, headline }: Matches): void {
  const title = WORDS[preferences().language].matches.replace('{count}', String(stories)).replace('{view}', () => view);
  // Linux's notification servers read the body as markup.
  const notification = new Notification({
    title,
    body: process.platform === 'linux' ? escapeMarkup(headline) : headline,
  });
  shown.get(view)?.close();
  shown.set(
    view,
    notification.on('click', () => showWindow(query)),
  );
  notification.show();
}
