import { t } from 'i18next';
import { useEffect, useEffectEvent } from 'react';
import type { Step } from '../../shared/triage';
import { notify, notifyFailure, withdrawActions } from './notices';
import { api, inTurn } from './service';

/** Changes go in the order of the keys that made them, each seeing what the last one left. */
export const change = (work: () => Promise<unknown>) =>
  void inTurn('changes', () => {
    withdrawActions();
    return work();
  }).catch(notifyFailure);

const describe = ({ kind, stories = 1 }: Step) =>
  t(`steps.${kind}`) + (stories > 1 ? t('steps.stories', { count: stories }) : '');

const reversals = new EventTarget();

/** Calls back with each step that is undone or redone. */
export function useReversal(callback: (step: Step) => void): void {
  const latest = useEffectEvent((event: Event) => callback((event as CustomEvent<Step>).detail));
  useEffect(() => {
    const listener = (event: Event) => latest(event);
    reversals.addEventListener('step', listener);
    return () => reversals.removeEventListener('step', listener);
  }, []);
}

/** The same, with the story, where the step changed only one. */
export const useReversedStory = (callback: (article: number) => void) =>
  useReversal(({ article }) => article && callback(article));

const reverse = (call: 'undo' | 'redo') => () =>
  change(async () => {
    const step = await api[call]({});
    if (step) reversals.dispatchEvent(new CustomEvent('step', { detail: step }));
    notify('success', step ? t(`history.${call}Done`, { step: describe(step) }) : t(`history.${call}Nothing`));
  });

export const undo = reverse('undo');
export const redo = reverse('redo');

/** For a change that takes something out of sight. */
export const offerUndo = (text: string) => notify('success', text, { label: t('commands.undo'), run: undo });

/** Opening a story reads it, which is no change to undo. */
export const markOpened = (article: number, event: boolean) =>
  void inTurn('changes', () => api.opened({ article, event })).catch(notifyFailure);
