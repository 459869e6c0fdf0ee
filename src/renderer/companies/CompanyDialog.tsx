import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { clashAnswer, splitNames, type Company } from '../../shared/companies';
import { messageOf } from '../../shared/problem';
import { offerUndo } from '../common/changes';
import { Check, Field } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { api, useCall } from '../common/service';

interface Props {
  company: Partial<Company>;
  onClose: () => void;
}

/** Adds or edits a company. It asks what is meant when it shares a name or a ticker with another. */
export function CompanyDialog({ company, onClose }: Props) {
  const { t } = useTranslation();
  const { id } = company;
  const [clash, setClash] = useState<string>();

  async function save({ name = '', aliases, tickers, onClash }: Fields) {
    try {
      await api.saveCompany({
        id,
        name,
        aliases: splitNames(aliases),
        tickers: splitNames(tickers),
        onClash: clashAnswer.safeParse(onClash).data,
      });
    } catch (error) {
      const { code, values } = messageOf(error);
      if (code === 'companyClash') setClash(values!.other as string);
      throw error;
    }
    if (id === undefined) offerUndo(t('watchlist.added', { name }));
  }

  return (
    <FormDialog title={id === undefined ? t('watchlist.add') : company.name!} onSubmit={save} onClose={onClose}>
      <Field label={t('name')} hint={t('watchlist.nameHint')}>
        <input
          name="name"
          defaultValue={company.name}
          maxLength={200}
          required
          autoFocus
          onChange={() => setClash(undefined)}
        />
      </Field>
      <Field label={t('watchlist.aliases')} hint={t('watchlist.listHint')}>
        <input name="aliases" defaultValue={company.aliases?.join(', ')} />
      </Field>
      <Field label={t('watchlist.tickers')} hint={t('watchlist.tickerHint')}>
        <input name="tickers" defaultValue={company.tickers?.join(', ')} />
      </Field>
      {clash &&
        clashAnswer.options.map((answer) => (
          <Check
            key={answer}
            type="radio"
            name="onClash"
            value={answer}
            required
            label={t(`watchlist.${answer}`, { name: clash })}
          />
        ))}
    </FormDialog>
  );
}

/** Starts from text that was selected in an article, with any code that the news gives for it. */
export function CompanyFromText({ text, article, onClose }: { text: string; article?: number; onClose: () => void }) {
  const company = useCall('proposeCompany', { text: text.trim().slice(0, 200), article }, { fresh: true }).data;
  return company ? <CompanyDialog company={company} onClose={onClose} /> : null;
}
