import { messageOf } from '../../shared/problem';
import { translateMessage } from '../locales';

const SUCCESS_MS = 6000;

export interface Notice {
  tone: 'success' | 'error';
  text: string;
  shownAt: number;
  action?: { label: string; run: () => void };
}

let notices: Notice[] = [];
const listeners = new Set<() => void>();

function update(next: Notice[]): void {
  notices = next;
  for (const listener of listeners) listener();
}

export const currentNotices = () => notices;

export function watchNotices(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const dismiss = (notice: Notice) => update(notices.filter((other) => other !== notice));

/** An offer to undo holds only until the next change. */
export function withdrawActions(): void {
  const isOffer = ({ action, tone }: Notice) => action && tone === 'success';
  if (notices.some(isOffer)) update(notices.filter((notice) => !isOffer(notice)));
}

/** Those that there has been time to read. */
export const dismissOld = () => update(notices.filter(({ shownAt }) => Date.now() - shownAt < SUCCESS_MS));

/** A success goes away by itself, or when the next notice comes. An error stays until it is dismissed, or the analyst starts something else. */
export function notify(tone: Notice['tone'], text: string, action?: Notice['action']): void {
  const notice = { tone, text, action, shownAt: Date.now() };
  update([...notices.filter((other) => other.tone === 'error' && other.text !== text), notice]);
  if (tone === 'success') setTimeout(() => dismiss(notice), SUCCESS_MS);
}

export function notifyFailure(error: unknown): void {
  const message = messageOf(error);
  notify(['cancelled', 'taggingPaused'].includes(message.code) ? 'success' : 'error', translateMessage(message));
}
