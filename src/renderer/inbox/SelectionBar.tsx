import { Ellipsis, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Triage } from '../article/use-triage';
import { labelOf } from '../commands/registry';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { MenuButton } from '../common/MenuButton';
import type { Selection } from './use-selection';

interface Props {
  selection: Selection;
  triage: Triage;
  onReport: () => void;
  onJoin?: () => void;
  onSelectAll: () => void;
}

export function SelectionBar({ selection, triage, onReport, onJoin, onSelectAll }: Props) {
  const { commands, act, askedReview, stopAsking } = triage;
  const count = selection.keys.size;
  const { t } = useTranslation();
  const mark = (name: 'read' | 'starred' | 'archived', on: boolean): [string, () => void] => [
    t(`selection.${name}${on ? 'On' : 'Off'}`),
    () => act({ type: 'mark', mark: name, on }),
  ];
  const button = ([label, run]: [string, () => void]) => (
    <Button variant="quiet" onPress={run}>
      {label}
    </Button>
  );
  const command = (
    name: 'addToNote' | 'addTag' | 'removeTag' | 'acceptAll' | 'rejectAll' | 'markReviewed' | 'reopen',
  ): [string, () => void] => [labelOf(name), commands[name]];
  return (
    <div className="strip accent selection" role="toolbar" aria-label={t('selection.title')}>
      <b>{selection.isComplete ? t('selection.count', { count }) : t('selection.everything')}</b>
      <p />
      {onJoin && button([t('event.join'), onJoin])}
      {button(command('addTag'))}
      {button(command('addToNote'))}
      {button(mark('archived', true))}
      <MenuButton
        variant="quiet"
        icon={Ellipsis}
        aria-label={t('more')}
        items={[
          [t('commands.selectAll'), onSelectAll],
          [t('commands.report'), onReport],
          ...(['acceptAll', 'rejectAll', 'removeTag', 'markReviewed', 'reopen'] as const).map(command),
          mark('starred', true),
          mark('starred', false),
          mark('read', true),
          mark('read', false),
          mark('archived', false),
        ]}
      />
      <Button variant="quiet" icon={X} aria-label={t('commands.clear')} onPress={() => selection.select([])} />
      {askedReview && (
        <Dialog
          title={t('selection.reviewTitle', { count })}
          onClose={stopAsking}
          actions={
            <>
              <Button autoFocus onPress={stopAsking}>
                {t('cancel')}
              </Button>
              <Button variant="primary" onPress={() => (stopAsking(), askedReview())}>
                {t('commands.markReviewed')}
              </Button>
            </>
          }
        >
          <p>{t('selection.reviewHint')}</p>
        </Dialog>
      )}
    </div>
  );
}
