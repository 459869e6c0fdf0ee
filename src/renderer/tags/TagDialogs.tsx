import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MOST_TAG_CHARACTERS } from '../../shared/articles';
import { Problem } from '../../shared/problem';
import { TAG_COLORS, type Tag } from '../../shared/triage';
import { useNavigation } from '../app/navigation';
import { offerUndo } from '../common/changes';
import { Field, Select } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { api, useCall } from '../common/service';
import { INBOX } from '../inbox/filter';

interface Props {
  tag: Tag;
  onClose: () => void;
}

/** What a change to a tag will touch. It is counted once, since the tag may be gone a moment later. */
function Use({ tag }: { tag: string }) {
  const { t } = useTranslation();
  const use = useCall('tagUse', { tag }, { quiet: true }).data;
  const parts =
    use &&
    (['confirmed', 'rejected', 'suggested', 'rules', 'views'] as const)
      .filter((part) => use[part] > 0)
      .map((part) => t(`tagUse.${part}`, { count: use[part] }));
  return (
    parts && (
      <p className="note">
        {parts.length > 0 ? t('tags.willChange', { parts: parts.join(t('comma')) }) : t('tags.unused')}
      </p>
    )
  );
}

/** The inbox's filter may name the tag. */
function useResetFilter() {
  const { go } = useNavigation();
  return () => go({ filter: INBOX });
}

export function TagDialog({ tag, onClose }: Props) {
  const { t } = useTranslation();
  const tags = useCall('tags', {}).data ?? [];
  const [name, setName] = useState(tag.name);
  const resetFilter = useResetFilter();
  const isRenamed = tag.name !== '' && name.trim() !== tag.name;

  async function save({ description, group, color, mustMatch, mustNotMatch }: Fields) {
    if (!tag.name && tags.some((other) => other.name.toLowerCase() === name.trim().toLowerCase()))
      throw new Problem('tagExists', { tag: name });
    await api.saveTag({
      tag: tag.name || name,
      rename: isRenamed ? name : undefined,
      description,
      group,
      mustMatch,
      mustNotMatch,
      color: TAG_COLORS.find((own) => own === color),
    });
    if (isRenamed) resetFilter();
  }

  return (
    <FormDialog title={t(tag.name ? 'tags.edit' : 'tags.create')} onSubmit={save} onClose={onClose}>
      <div className="pair">
        <Field label={t('name')}>
          <input
            value={name}
            maxLength={MOST_TAG_CHARACTERS}
            onChange={({ target }) => setName(target.value)}
            required
            autoFocus
          />
        </Field>
        <Field label={t('tags.group')}>
          <input name="group" list="groups" defaultValue={tag.group} />
        </Field>
        <datalist id="groups">
          {[...new Set(tags.map(({ group }) => group))].map((group) => (
            <option key={group}>{group}</option>
          ))}
        </datalist>
      </div>
      <Field label={t('tags.description')} hint={t('tags.descriptionHint')}>
        <textarea name="description" rows={2} maxLength={2000} defaultValue={tag.description} />
      </Field>
      <div className="pair">
        <Field label={t('tags.mustMatch')} hint={t('tags.mustMatchHint')}>
          <input name="mustMatch" defaultValue={tag.mustMatch} />
        </Field>
        <Field label={t('tags.mustNotMatch')} hint={t('tags.mustNotMatchHint')}>
          <input name="mustNotMatch" defaultValue={tag.mustNotMatch} />
        </Field>
      </div>
      <div className="swatches" role="radiogroup" aria-label={t('tags.color')}>
        {TAG_COLORS.map((color) => (
          <input
            key={color}
            type="radio"
            name="color"
            value={color}
            data-color={color}
            aria-label={t(`colors.${color}`)}
            defaultChecked={color === (tag.color ?? (tag.name && 'blue'))}
          />
        ))}
      </div>
      {isRenamed && <Use tag={tag.name} />}
    </FormDialog>
  );
}

export function MergeDialog({ tag: { name }, onClose }: Props) {
  const { t } = useTranslation();
  const others = useCall('tags', {}).data?.filter((tag) => tag.name !== name) ?? [];
  const resetFilter = useResetFilter();
  async function merge({ into = '' }: Fields) {
    await api.mergeTags({ tag: name, into });
    resetFilter();
    offerUndo(t('tags.merged', { name, into }));
  }
  return (
    <FormDialog
      title={t('tags.mergeTitle', { name })}
      submit={t('tags.mergeAction')}
      onSubmit={merge}
      onClose={onClose}
    >
      <Field label={t('tags.into')}>
        <Select
          name="into"
          required
          autoFocus
          options={[['', ''], ...others.map((tag) => [tag.name, tag.name] as const)]}
        />
      </Field>
      <Use tag={name} />
    </FormDialog>
  );
}

export function DeleteDialog({ tag: { name }, onClose }: Props) {
  const { t } = useTranslation();
  const naming = useCall('tagUse', { tag: name }, { quiet: true }).data?.queries ?? [];
  const others = useCall('tags', {}).data?.filter((tag) => tag.name !== name) ?? [];
  const resetFilter = useResetFilter();
  async function remove({ remedy = 'keep' }: Fields) {
    await api.deleteTag({
      tag: name,
      queries: remedy === 'keep' || remedy === 'delete' ? remedy : { use: remedy.slice(1) },
    });
    resetFilter();
    offerUndo(t('deleted', { name }));
  }
  return (
    <FormDialog title={t('tags.deleteTitle', { name })} submit={t('delete')} danger onSubmit={remove} onClose={onClose}>
      <p>{t('tags.deleteHint')}</p>
      <Use tag={name} />
      {naming.length > 0 && (
        <>
          <p>{t('tags.namedBy')}</p>
          <ul className="naming-queries">
            {naming.map((query, i) => (
              <li key={i}>{t(`tags.namedIn.${query.kind}`, { name: query.name })}</li>
            ))}
          </ul>
          <Field label={t('tags.remedy')}>
            <Select
              name="remedy"
              required
              options={[
                ['', ''],
                ['delete', t('tags.remedies.delete')],
                ['keep', t('tags.remedies.keep')],
                ...others.map((tag) => [`:${tag.name}`, t('tags.remedies.use', { name: tag.name })] as const),
              ]}
            />
          </Field>
        </>
      )}
    </FormDialog>
  );
}
