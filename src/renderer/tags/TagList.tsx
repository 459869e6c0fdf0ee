import { Ellipsis, ListPlus, Plus } from 'lucide-react';
import { Fragment, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { foldText } from '../../shared/fold-text';
import type { Tag } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { Chip } from '../article/Chips';
import { availableCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { count } from '../common/format';
import { MenuButton } from '../common/MenuButton';
import { useCall } from '../common/service';
import { EVERYTHING } from '../inbox/filter';
import { DeleteDialog, MergeDialog, TagDialog } from './TagDialogs';
import { FindField } from '../common/FindField';

const PAGE = 100;
const DIALOGS = { edit: TagDialog, merge: MergeDialog, delete: DeleteDialog };
const NEW_TAG: Tag = { name: '', description: '', color: null, group: '', mustMatch: '', mustNotMatch: '' };

export function TagList() {
  const { t } = useTranslation();
  const { go, show } = useNavigation();
  const tags = useCall('tags', {}).data ?? [];
  const tallies = useCall('tallies', { query: '' }).data;
  const stories = new Map(tallies?.tags);
  const [sought, setSought] = useState('');
  const [most, setMost] = useState(PAGE);
  const [open, setOpen] = useState<{ dialog: keyof typeof DIALOGS; tag: Tag }>();
  const Open = open && DIALOGS[open.dialog];
  const shown = tags
    .filter(({ name, group }) => foldText(`${name} ${group}`).includes(foldText(sought.trim())))
    .sort(
      (a, b) =>
        Number(!a.group) - Number(!b.group) ||
        a.group.localeCompare(b.group) ||
        (stories.get(b.name) ?? 0) - (stories.get(a.name) ?? 0),
    );

  return (
    <section className="card">
      <header>
        <div>
          <FindField value={sought} onChange={setSought} />
        </div>
        <Button icon={ListPlus} onPress={() => availableCommands().get('addTopics')?.()}>
          {t('commands.addTopics')}
        </Button>
        <Button variant="primary" icon={Plus} onPress={() => setOpen({ dialog: 'edit', tag: NEW_TAG })}>
          {t('tags.create')}
        </Button>
      </header>
      {tags.length === 0 ? (
        <p className="hint">{t('tags.none')}</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>{t('tags.tag')}</th>
              <th>{t('tags.description')}</th>
              <th className="number">{t('tags.stories')}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {shown.slice(0, most).map((tag, i) => (
              <Fragment key={tag.name}>
                {tag.group !== (shown[i - 1]?.group ?? '') && (
                  <tr className="group">
                    <th colSpan={4}>{tag.group || t('tags.ungrouped')}</th>
                  </tr>
                )}
                <tr>
                  <td>
                    <button onClick={() => setOpen({ dialog: 'edit', tag })}>
                      <Chip tag={{ name: tag.name, state: 'confirmed' }} color={tag.color} />
                    </button>
                  </td>
                  <td className="hint">{tag.description}</td>
                  <td className="number">
                    <button className="link" onClick={() => show({ ...EVERYTHING, tags: [tag.name] })}>
                      {tallies ? count(stories.get(tag.name) ?? 0) : '…'}
                    </button>
                  </td>
                  <td className="number narrow">
                    <Button
                      variant="quiet"
                      aria-label={t('teach.named', { tag: tag.name })}
                      onPress={() => go({ view: 'review', tag: tag.name })}
                    >
                      {t('teach.action')}
                    </Button>
                    <MenuButton
                      variant="quiet"
                      icon={Ellipsis}
                      aria-label={t('edit', { name: tag.name })}
                      items={[
                        [t('tags.edit'), () => setOpen({ dialog: 'edit', tag })],
                        [t('tags.merge'), () => setOpen({ dialog: 'merge', tag })],
                        [t('delete'), () => setOpen({ dialog: 'delete', tag })],
                      ]}
                    />
                  </td>
                </tr>
              </Fragment>
            ))}
          </tbody>
        </table>
      )}
      {shown.length > most && <Button onPress={() => setMost(most + 3 * PAGE)}>{t('showMore')}</Button>}
      {Open && <Open tag={open.tag} onClose={() => setOpen(undefined)} />}
    </section>
  );
}
