import { t } from 'i18next';
import { useState } from 'react';
import type { Article } from '../../shared/articles';
import type { Action, Target } from '../../shared/triage';
import { useCommands } from '../commands/registry';
import { change, offerUndo } from '../common/changes';
import { api } from '../common/service';
import { tagsOf } from './Chips';

interface Options {
  /** The open article. */
  article: number | undefined;
  /** Several stories, if any are selected. Commands then act on those. */
  selection?: Target;
  /** Whether the review queue chose the article. */
  chosen?: boolean;
  /** Called at once, before the change is made. */
  onAct?: (action: Action) => void;
}

/** What the analyst can do to a story, by key or by click. */
export function useTriage({ article, selection, chosen, onAct }: Options) {
  const [pointer, setPointer] = useState({ article, index: 0, moved: false });
  const [picking, setPicking] = useState<'confirm' | 'reject'>();
  const [noting, setNoting] = useState<number>();
  const { index, moved } = pointer.article === article ? pointer : { index: 0, moved: false };
  const target = selection ?? { keys: article === undefined ? [] : [article] };
  const current = async () => (await api.articles({ keys: [article!] }))[0];

  async function perform(action: Action) {
    const { stories } = await api.act({ target, action });
    const archived = action.type === 'mark' && action.mark === 'archived' && action.on;
    if (selection || archived) offerUndo(t(archived ? 'triage.archived' : 'triage.changed', { count: stories }));
  }

  function act(action: Action) {
    onAct?.(action);
    change(() => perform(action));
  }

  /** The article is read again when its turn comes, since what is on screen may be a key or two behind. */
  const withArticle = (work: (fresh: Article) => Promise<unknown> | undefined) => () =>
    change(() => current().then((fresh) => fresh && work(fresh)));

  const decidePointed = (verdict: 'confirm' | 'reject') =>
    selection
      ? () => act({ type: 'answer', verdict })
      : withArticle((fresh) => {
          const tag = tagsOf(fresh)[index];
          setPointer({ article, index: 0, moved: false });
          // Without a move, one key too many must not take a confirmed tag away.
          if (tag && (moved || tag.state === 'suggested')) return perform({ type: 'decide', tag: tag.name, verdict });
          return undefined;
        });

  const toggle = (mark: 'read' | 'starred' | 'archived') => {
    const flip = withArticle((fresh) => perform({ type: 'mark', mark, on: !fresh[mark] }));
    return () => {
      onAct?.({ type: 'mark', mark, on: true });
      if (selection) change(() => perform({ type: 'mark', mark, on: true }));
      else flip();
    };
  };

  const move = (step: number) =>
    withArticle(async (fresh) => {
      const count = tagsOf(fresh).length;
      setPointer({ article, index: (index + (moved ? step : Math.min(step, 0)) + count) % count || 0, moved: true });
    });

  const commands = {
    accept: decidePointed('confirm'),
    reject: decidePointed('reject'),
    acceptAll: () => act({ type: 'answer', verdict: 'confirm' }),
    rejectAll: () => act({ type: 'answer', verdict: 'reject' }),
    nextTag: move(1),
    previousTag: move(-1),
    addTag: () => setPicking('confirm'),
    removeTag: () => setPicking('reject'),
    review: () => act({ type: 'review', chosen }),
    reopen: () => act({ type: 'reopen' }),
    star: toggle('starred'),
    archive: toggle('archived'),
    read: toggle('read'),
    note: () => setNoting(article),
    original: withArticle(({ url }) => (url && /^https?:/i.test(url) ? api.openLink({ url }) : undefined)),
  };
  useCommands(article === undefined ? {} : commands);

  return {
    act,
    commands,
    /** Which of the article's tags the keys act on, and whether the analyst moved there. */
    pointer: { index, moved },
    picking,
    stopPicking: () => setPicking(undefined),
    isNoting: noting !== undefined && noting === article,
    stopNoting: () => setNoting(undefined),
  };
}

export type Triage = ReturnType<typeof useTriage>;
