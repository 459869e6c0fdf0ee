import {
  Archive,
  CheckCheck,
  ExternalLink,
  Mail,
  MailOpen,
  NotebookPen,
  Star,
  StickyNote,
  TextSearch,
  ThumbsDown,
} from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { isGuess, type Article } from '../../shared/articles';
import { keysOf, labelOf, type CommandName } from '../commands/registry';
import { Button } from '../common/Button';
import type { Triage } from './use-triage';

export function ReaderTools({ article, triage: { commands, event } }: { article: Article; triage: Triage }) {
  const { t } = useTranslation();
  const { reviewed, suggested, url } = article;
  const { starred, archived, read } = event ?? article;
  const tool = (name: CommandName & keyof typeof commands, icon: typeof Star, pressed?: boolean) => (
    <span title={`${labelOf(name)} (${keysOf(name)[0]})`}>
      <Button variant="quiet" icon={icon} aria-label={labelOf(name)} aria-pressed={pressed} onPress={commands[name]} />
    </span>
  );
  return (
    <div className="reader-tools">
      {tool('star', Star, starred)}
      {tool('addToNote', NotebookPen)}
      {tool('writeNote', StickyNote)}
      {tool('read', read ? MailOpen : Mail)}
      {tool('archive', Archive, archived)}
      {tool('more', TextSearch)}
      {event && tool('less', ThumbsDown, event.lowered)}
      {url && /^https?:\/\//i.test(url) && tool('original', ExternalLink)}
      <Button
        variant={reviewed ? 'quiet' : 'plain'}
        icon={CheckCheck}
        aria-pressed={reviewed}
        onPress={reviewed ? commands.reopen : commands.markReviewed}
      >
        {t(reviewed ? 'reader.reviewed' : suggested.every(isGuess) ? 'reader.review' : 'reader.acceptAndReview')}
      </Button>
    </div>
  );
}
