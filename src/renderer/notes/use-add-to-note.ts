import { t } from 'i18next';
import { useNavigation } from '../app/navigation';
import { useCommands } from '../commands/registry';
import { change } from '../common/changes';
import { notify } from '../common/notices';
import { api } from '../common/service';
import { currentLanguage } from '../locales';

/** Says that something went into the draft, and offers to go there. */
export function useNoteNotice() {
  const { go } = useNavigation();
  return (text: string) => notify('success', text, { label: t('note.open'), run: () => go({ view: 'note' }) });
}

/** Offers the key that adds these articles' events to the draft, and returns the same for a button. */
export function useAddToNote(target: { keys: number[] } | undefined): () => void {
  const tell = useNoteNotice();
  const keys = target?.keys ?? [];
  const add = () =>
    change(async () => {
      if (keys.length === 0) return;
      const { added } = await api.addToNote({ keys, language: currentLanguage() });
      tell(added > 0 ? t('note.added', { count: added }) : t('note.alreadyIn'));
    });
  useCommands({ addToNote: keys.length > 0 && add });
  return add;
}
