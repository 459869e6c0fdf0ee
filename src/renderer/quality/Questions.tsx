import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { unwrapLines } from '../../shared/unwrap-lines';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { change, useReversedStory } from '../common/changes';
import { Dialog } from '../common/Dialog';
import { dateAndTime, languageOf } from '../common/format';
import { api, useCall } from '../common/service';

const MOST_CHARACTERS = 3000;

interface Props {
  tag: string;
  keys: number[];
  hint: string;
  /** Shown after the last answer. */
  children: ReactNode;
  onClose: () => void;
}

/** Asks whether each of some stories has a tag. It shows no tag and no score, which would sway the answer. */
export function Questions({ tag, keys, hint, children, onClose }: Props) {
  const { t } = useTranslation();
  const [index, setIndex] = useState(0);
  const key = keys[index];
  const story = useCall('articles', { keys }).data?.find((article) => article.key === key);
  const move = (step: number) => () => setIndex(Math.max(0, Math.min(keys.length, index + step)));
  const answer = (verdict: 'confirm' | 'reject') => () => {
    change(() => api.act({ target: { keys: [key!] }, action: { type: 'decide', tag, verdict } }));
    move(1)();
  };
  useReversedStory((reversed) => keys.includes(reversed) && setIndex(keys.indexOf(reversed)));
  useCommands({
    next: move(1),
    previous: move(-1),
    accept: story && answer('confirm'),
    reject: story && answer('reject'),
  });

  const isOver = key === undefined;
  const buttons = isOver ? (
    <Button variant="primary" onPress={onClose}>
      {t('close')}
    </Button>
  ) : (
    <>
      <span className="extra">
        <Button onPress={onClose}>{t('close')}</Button>
      </span>
      <Button onPress={move(1)}>
        {t('questions.skip')} <kbd>J</kbd>
      </Button>
      <Button isDisabled={!story} onPress={answer('reject')}>
        {t('questions.no')} <kbd>R</kbd>
      </Button>
      <Button isDisabled={!story} onPress={answer('confirm')}>
        {t('questions.yes')} <kbd>A</kbd>
      </Button>
    </>
  );
  return (
    <Dialog
      title={isOver ? tag : t('questions.title', { tag })}
      size="wide with-keys"
      actions={buttons}
      onClose={onClose}
    >
      {isOver ? (
        children
      ) : (
        <>
          <p className="questions-head hint">
            <span>{hint}</span>
            <progress value={index} max={keys.length} aria-label={t('questions.progress')} />
            {index + 1} / {keys.length}
          </p>
          <article key={key} className="question" tabIndex={0} lang={story && languageOf(story.title + story.body)}>
            <p className="hint">
              {story?.source}
              {story?.published && ` · ${dateAndTime(story.published)}`}
            </p>
            {story?.title && <h3>{story.title}</h3>}
            <p>{story && unwrapLines(story.body.slice(0, MOST_CHARACTERS))}</p>
          </article>
        </>
      )}
    </Dialog>
  );
}
