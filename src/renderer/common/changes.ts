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

/** Calls back with the story that an undo or a redo changed. */
export function useReversedStory(callback: (article: number) => void): void {
  const latest = useEffectEvent((event: Event) => callback((event as CustomEvent<number>).detail));
  useEffect(() => {
    const listener = (event: Event) => latest(event);
    reversals.addEventListener('story', listener);
    return () => reversals.removeEventListener('story', listener);
  }, []);
}

const reverse = (call: 'undo' | 'redo') => () =>
  change(async () => {
    const step = await api[call]({});
    if (step?.article) reversals.dispatchEvent(new CustomEvent('story', { detail: step.article }));
    notify('success', step ? t(`history.${call}Done`, { step: describe(step) }) : t(`history.${call}Nothing`));
  });

export const undo = reverse('undo');
export const redo = reverse('redo');

/** For a change that takes something out of sight. */
export const offerUndo = (text: string) => notify('success', text, { label: t('commands.undo'), run: undo });
