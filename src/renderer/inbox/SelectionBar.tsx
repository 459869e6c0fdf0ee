import { Ellipsis, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Triage } from '../article/use-triage';
import { labelOf } from '../commands/registry';
import { Button } from '../common/Button';
import { MenuButton } from '../common/MenuButton';

interface Props {
  stories: number | undefined;
  triage: Triage;
  onReport: () => void;
  onSelectAll?: () => void;
  onClear: () => void;
}

export function SelectionBar({ stories, triage: { commands, act }, onReport, onSelectAll, onClear }: Props) {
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
    name: 'addTag' | 'removeTag' | 'acceptAll' | 'rejectAll' | 'markReviewed' | 'reopen',
  ): [string, () => void] => [labelOf(name), commands[name]];
  return (
    <div className="strip accent selection" role="toolbar" aria-label={t('selection.title')}>
      <b>{stories === undefined ? t('selection.everything') : t('selection.count', { count: stories })}</b>
      <p>{onSelectAll && button([t('commands.selectAll'), onSelectAll])}</p>
      {button(command('addTag'))}
      {button(mark('read', true))}
      {button(mark('archived', true))}
      {button([t('inbox.report'), onReport])}
      <MenuButton
        variant="quiet"
        icon={Ellipsis}
        aria-label={t('more')}
        items={[
          ...(['acceptAll', 'rejectAll', 'removeTag', 'markReviewed', 'reopen'] as const).map(command),
          mark('starred', true),
          mark('starred', false),
          mark('read', false),
          mark('archived', false),
        ]}
      />
      <Button variant="quiet" icon={X} aria-label={t('commands.clear')} onPress={onClear} />
    </div>
  );
}
