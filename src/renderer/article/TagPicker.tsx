import { useTranslation } from 'react-i18next';
import { Picker } from '../common/Picker';
import { useCall } from '../common/service';
import type { Triage } from './use-triage';

export function TagPicker({ triage: { picking: verdict, stopPicking, act, isBulk } }: { triage: Triage }) {
  const { t } = useTranslation();
  const tags = useCall('tags', verdict ? { commonFirst: true } : {}).data ?? [];
  if (!verdict) return null;
  const decide = (tag: string) => () =>
    act(isBulk && verdict === 'reject' ? { type: 'remove', tag } : { type: 'decide', tag, verdict });
  return (
    <Picker
      title={t(verdict === 'confirm' ? 'commands.addTag' : 'commands.removeTag')}
      choices={tags.map(({ name, group, description }) => ({
        label: name,
        hint: group || description,
        run: decide(name),
      }))}
      otherwise={
        verdict === 'confirm' ? (tag) => ({ label: t('picker.create', { tag }), run: decide(tag) }) : undefined
      }
      onClose={stopPicking}
    />
  );
}
