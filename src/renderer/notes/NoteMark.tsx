import { useQuery } from '@tanstack/react-query';
import { NotebookPen, Send } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { NoteMark as Mark } from '../../shared/notes';
import { dateAndTime, shortTime } from '../common/format';
import { api } from '../common/service';
import './marks.css';

const MOST_KEYS = 1000;

let batch: { keys: number[]; marks: Promise<Record<number, Mark>> } | undefined;

/** The rows that ask in the same moment share one call. */
async function markOf(key: number): Promise<Mark | null> {
  if (!batch || batch.keys.length >= MOST_KEYS) {
    const keys: number[] = [];
    const marks = Promise.resolve().then(() => {
      batch = undefined;
      return api.noteMarks({ keys });
    });
    batch = { keys, marks };
  }
  batch.keys.push(key);
  return (await batch.marks)[key] ?? null;
}

/** Says that an article's event is in the draft, or was already sent. */
export function NoteMark({ article }: { article: number }) {
  const { t } = useTranslation();
  const { data: mark } = useQuery({
    queryKey: ['noteMarks', article],
    queryFn: () => markOf(article),
    gcTime: 0,
    meta: { quiet: true },
  });
  if (!mark) return null;
  return mark.sentAt ? (
    <span className="note-mark sent" title={t('note.sentAt', { when: dateAndTime(mark.sentAt) })}>
      <Send size={11} aria-hidden />
      {t('note.sentAt', { when: shortTime(mark.sentAt).split(' ')[0] })}
    </span>
  ) : (
    <span className="note-mark">
      <NotebookPen size={11} aria-hidden />
      {t('note.inDraft')}
    </span>
  );
}
