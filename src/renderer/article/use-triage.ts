import { t } from 'i18next';
import { useState } from 'react';
import { isGuess, type Article } from '../../shared/articles';
import type { Action } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { useCommands } from '../commands/registry';
import { change, offerUndo } from '../common/changes';
import { notify, notifyFailure } from '../common/notices';
import { api, useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import type { Selection } from '../inbox/use-selection';
import { useAddToNote } from '../notes/use-add-to-note';
import { useShownTags } from './use-shown-tags';

interface Options {
  /** The open article. */
  article: number | undefined;
  /** Whether a story stands for its event, which marks then reach. */
  events?: boolean;
  /** A tag to decide on first, whether or not it is suggested. */
  about?: string;
  /** The tags that the list is filtered by. Its rows stay when learning takes such a tag off them. */
  listedBy?: string[];
  /** Several stories, if any are selected. Commands then act on those. */
  selection?: Selection;
  /** Whether the review queue chose the article. */
  chosen?: boolean;
  /** Called at once, before the change is made. */
  onAct?: (action: Action) => void;
}

type Decision = Action & { type: 'decide' };

function withDecision(article: Article, { tag, verdict }: Decision): Article {
  const listed = (names: string[], own: typeof verdict) =>
    [...names.filter((name) => name !== tag), ...(verdict === own ? [tag] : [])].sort();
  return {
    ...article,
    suggested: article.suggested.filter(({ name }) => name !== tag),
    undecided: article.undecided.filter((name) => name !== tag),
    confirmed: listed(article.confirmed, 'confirm'),
    rejected: listed(article.rejected, 'reject'),
  };
}

/** What the analyst can do to a story, by key or by click. Keys act only on tags that are on the screen. */
export function useTriage({ article, events = false, about, listedBy = [], selection, chosen, onAct }: Options) {
  const { place, go } = useNavigation();
  const [event] = useCall('eventRows', events && article ? { keys: [article] } : null, { fresh: true }).data ?? [];
  const { data, dataUpdatedAt } = useCall('articles', article === undefined ? null : { keys: [article] }, {
    fresh: true,
  });
  const [pointer, setPointer] = useState<{ article?: number; tag?: string }>({});
  // Decisions show at once. The library's own word takes over when it has been read again, also after a failure.
  const [answered, setAnswered] = useState<{ article?: number; decisions: Decision[]; doneAt: number }>({
    decisions: [],
    doneAt: 0,
  });
  const [picking, setPicking] = useState<'confirm' | 'reject'>();
  const [isAskingToReview, setAskingToReview] = useState(false);
  const [noting, setNoting] = useState<number>();

  const pending = answered.article === article && dataUpdatedAt <= answered.doneAt ? answered.decisions : [];
  const shown = data?.[0] && pending.reduce(withDecision, data[0]);
  const { tags, next, earlier } = useShownTags(shown, about);
  const names = tags.map(({ name }) => name);
  const pointed = pointer.article === article && names.includes(pointer.tag!) ? pointer.tag : undefined;
  const current = pointed ?? next;

  async function perform(action: Action) {
    const { stories } = await api.act({ target: { keys: (await selection?.allKeys()) ?? [article!], events }, action });
    const archived = action.type === 'mark' && action.mark === 'archived' && action.on;
    // With nothing changed, Undo would take back the step before.
    if (stories === 0 && selection) notify('success', t('triage.unchanged'));
    else if (stories > 0 && (selection || archived))
      offerUndo(t(archived ? 'triage.archived' : 'triage.changed', { count: stories }));
  }

  function act(action: Action) {
    onAct?.(action);
    const mine = {
      article,
      decisions: action.type === 'decide' && !selection ? [...pending, action] : pending,
      doneAt: Infinity,
    };
    setAnswered(mine);
    setPointer({});
    change(() =>
      perform(action).finally(() => setAnswered((last) => (last === mine ? { ...mine, doneAt: Date.now() } : last))),
    );
  }

  /** A mark is read again when its turn comes, so that two quick presses undo each other. */
  const toggle = (mark: 'read' | 'starred' | 'archived') => () => {
    onAct?.({ type: 'mark', mark, on: true });
    change(async () =>
      perform({
        type: 'mark',
        mark,
        on: Boolean(selection) || !(await api[events ? 'eventRows' : 'articles']({ keys: [article!] }))[0]?.[mark],
      }),
    );
  };

  const decide = (verdict: 'confirm' | 'reject') => () => {
    if (!selection && current) act({ type: 'decide', tag: current, verdict });
  };
  const onShown = (action: Action & { type: 'answer' | 'review' }) => () => {
    const isRejecting = action.type === 'answer' && action.verdict === 'reject';
    if (selection) act(action);
    else if (shown)
      act({ ...action, tags: shown.suggested.filter((tag) => isRejecting || !isGuess(tag)).map(({ name }) => name) });
  };
  // A review in bulk is mostly the model's own word, which must not test it.
  const review = onShown({
    type: 'review',
    chosen: chosen ?? Boolean(selection),
    withdrawn: selection ? listedBy : [...listedBy, ...earlier],
  });
  const move = (step: number) => () => {
    const from = current ? names.indexOf(current) : step > 0 ? -1 : 0;
    setPointer({ article, tag: names.at((from + step) % names.length) });
  };

  const addToNote = useAddToNote({ keys: selection ? [...selection.keys] : article === undefined ? [] : [article] });

  const commands = {
    addToNote,
    accept: decide('confirm'),
    reject: decide('reject'),
    acceptAll: onShown({ type: 'answer', verdict: 'confirm' }),
    rejectAll: onShown({ type: 'answer', verdict: 'reject' }),
    nextTag: move(1),
    previousTag: move(-1),
    addTag: () => setPicking('confirm'),
    removeTag: () => setPicking('reject'),
    markReviewed: selection ? () => setAskingToReview(true) : review,
    reopen: () => act({ type: 'reopen' }),
    star: toggle('starred'),
    archive: toggle('archived'),
    read: toggle('read'),
    more: () => go({ view: 'inbox', filter: { ...EVERYTHING, text: `like:${article}` }, back: { ...place, article } }),
    less: () =>
      change(async () => {
        const on = !(await api.eventRows({ keys: [article!] }))[0]?.lowered;
        await api.lessLikeThis({ key: article!, on });
        offerUndo(t(on ? 'event.lowered' : 'event.restored'));
      }),
    writeNote() {
      onAct?.({ type: 'note', text: '' });
      setNoting(article);
    },
    original: () => void (shown?.url && api.openLink({ url: shown.url }).catch(notifyFailure)),
  };
  const isNoting = noting !== undefined && noting === article;
  useCommands(
    article === undefined || isNoting
      ? {}
      : { ...commands, more: !selection && commands.more, less: !selection && commands.less },
  );

  return {
    shown,
    event,
    tags,
    isBulk: selection !== undefined,
    act,
    commands,
    /** The tag that the keys act on, and the same if the analyst moved there. */
    current,
    pointed,
    picking,
    stopPicking: () => setPicking(undefined),
    /** A review of a selection waits for the analyst's yes. */
    askedReview: isAskingToReview ? review : undefined,
    stopAsking: () => setAskingToReview(false),
    isNoting,
    stopNoting: () => setNoting(undefined),
  };
}

export type Triage = ReturnType<typeof useTriage>;
