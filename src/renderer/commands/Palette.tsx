import { useTranslation } from 'react-i18next';
import { useNavigation } from '../app/navigation';
import { Picker, type Choice } from '../common/Picker';
import { useCall } from '../common/service';
import { EVERYTHING, INBOX } from '../inbox/filter';
import { availableCommands, keysOf, labelOf } from './registry';

export function Palette({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const views = useCall('savedViews', {}).data ?? [];
  const tags = useCall('tags', {}).data ?? [];
  const companies = useCall('companies', {}).data ?? [];
  const choices: Choice[] = [
    ...[...availableCommands()]
      .filter(([name]) => name !== 'palette')
      .map(([name, run]) => ({ label: labelOf(name), hint: keysOf(name)[0], run })),
    ...views.map(({ name, query }) => ({
      label: name,
      hint: t('palette.view'),
      run: () => show({ ...EVERYTHING, base: query }),
    })),
    ...tags.map(({ name }) => ({ label: name, hint: t('palette.tag'), run: () => show({ ...INBOX, tags: [name] }) })),
    ...companies.map(({ id, name }) => ({
      label: name,
      hint: t('palette.company'),
      run: () => go({ view: 'companies', company: id }),
    })),
  ];
  const searching = (text: string) => ({
    label: t('palette.search', { text }),
    run: () => show({ ...EVERYTHING, text }),
  });
  return <Picker title={t('palette.title')} choices={choices} otherwise={searching} onClose={onClose} />;
}
