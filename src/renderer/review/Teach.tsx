import { useMutation } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Article } from '../../shared/articles';
import type { Lesson } from '../../shared/triage';
import { useCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { useReversal } from '../common/changes';
import { EmptyState } from '../common/EmptyState';
import { languageOf } from '../common/format';
import { api, inTurn, useCall } from '../common/service';

const EXCERPT = 200;

interface RowProps {
  article: Article;
  isTicked: boolean;
  isCurrent: boolean;
  onToggle: () => void;
}

function Row({ article: { title, body }, isTicked, isCurrent, onToggle }: RowProps) {
  const row = useRef<HTMLLabelElement>(null);
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <label ref={row} aria-current={isCurrent || undefined} title={body.slice(0, 3 * EXCERPT)}>
      <input
        type="checkbox"
        tabIndex={-1}
        checked={isTicked}
        onMouseDown={(event) => event.preventDefault()}
        onChange={onToggle}
      />
      <span className="clipped" lang={languageOf(title || body)}>
        {title && <b>{title}</b>} <span className={title ? 'hint' : undefined}>{body.slice(0, EXCERPT)}</span>
      </span>
    </label>
  );
}

interface PageProps {
  tag: string;
  lesson: Lesson;
  onDone: (skipped: number[]) => void;
}

function Page({ tag, lesson: { stories, aDay, examples }, onDone }: PageProps) {
  const { t } = useTranslation();
  const keys = stories.map(({ key }) => key);
  const articles = useCall('articles', { keys }).data ?? [];
  const [ticked, setTicked] = useState(new Set<number>());
  const [cursor, setCursor] = useState(0);
  const { mutate, isIdle, isError } = useMutation({
    mutationFn: () =>
      inTurn('changes', () => api.teach({ tag, right: [...ticked], wrong: keys.filter((key) => !ticked.has(key)) })),
    onSuccess: () => onDone([]),
  });
  const canSave = isIdle || isError;

  function toggle(place: number): void {
    const next = new Set(ticked);
    if (!next.delete(keys[place]!)) next.add(keys[place]!);
    setTicked(next);
    setCursor(place);
  }
  const move = (step: number) => setCursor((place) => Math.max(0, Math.min(keys.length - 1, place + step)));
  const answer = (isRight: boolean) => () => {
    if (ticked.has(keys[cursor]!) !== isRight) toggle(cursor);
    move(1);
  };
  const tickAll = () => setTicked(new Set(ticked.size === keys.length ? [] : keys));
  useCommands({
    next: () => move(1),
    previous: () => move(-1),
    select: () => toggle(cursor),
    selectAll: tickAll,
    accept: answer(true),
    reject: answer(false),
    // A stray Enter must not reject twenty stories.
    markReviewed: () => canSave && ticked.size > 0 && mutate(),
  });

  return (
    <>
      <div className="teach-head">
        <div>
          <h2>{t('teach.question', { tag })}</h2>
          <p className="hint">{t('teach.hint')}</p>
        </div>
        <dl>
          <div>
            <dd>{examples.toLocaleString()}</dd>
            <dt>{t('teach.examples')}</dt>
          </div>
          <div>
            <dd>{aDay < 0.5 ? '< 1' : `≈ ${Number(aDay.toPrecision(aDay < 10 ? 1 : 2)).toLocaleString()}`}</dd>
            <dt>{t('teach.aDay')}</dt>
          </div>
        </dl>
      </div>
      <div className="teach-list" role="group" aria-label={t('teach.question', { tag })}>
        {articles.map((article) => {
          const place = keys.indexOf(article.key);
          return (
            <Row
              key={article.key}
              article={article}
              isTicked={ticked.has(article.key)}
              isCurrent={place === cursor}
              onToggle={() => toggle(place)}
            />
          );
        })}
      </div>
      <footer className="review-bar wide">
        <span className="hint">
          <kbd>A</kbd> {t('teach.yes')} <kbd>R</kbd> {t('teach.no')} <kbd>J</kbd> <kbd>K</kbd> {t('teach.move')}
        </span>
        <Button variant="quiet" onPress={tickAll}>
          {t(ticked.size === keys.length ? 'topics.none' : 'topics.all')}
        </Button>
        <Button onPress={() => onDone(keys)}>{t('teach.skip')}</Button>
        <Button variant={ticked.size > 0 ? 'primary' : 'plain'} isDisabled={!canSave} onPress={() => mutate()}>
          {ticked.size > 0
            ? t('teach.save', { right: ticked.size, wrong: keys.length - ticked.size })
            : t('teach.noneRight')}
          {ticked.size > 0 && <kbd>Enter</kbd>}
        </Button>
      </footer>
    </>
  );
}

/** Teaches one tag, a page of likely stories at a time. */
export function Teach({ tag }: { tag: string }) {
  const { t } = useTranslation();
  const [skip, setSkip] = useState<number[]>([]);
  const { data: lesson, isFetching, dataUpdatedAt, refetch } = useCall('lesson', { tag, skip }, { fresh: true });
  useReversal(() => void refetch());
  if (!lesson || isFetching) return <p className="teach-wait hint">{t('teach.looking', { tag })}</p>;
  if (lesson.stories.length === 0)
    return <EmptyState icon={CircleCheck} title={t('review.done')} text={t('teach.done', { tag })} />;
  return (
    <Page
      key={dataUpdatedAt}
      tag={tag}
      lesson={lesson}
      onDone={(skipped) => (skipped.length > 0 ? setSkip([...skip, ...skipped]) : void refetch())}
    />
  );
}
