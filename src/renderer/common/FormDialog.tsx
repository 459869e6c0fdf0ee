import { useMutation } from '@tanstack/react-query';
import { useId, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { messageOf } from '../../shared/problem';
import { translateMessage } from '../locales';
import { Button } from './Button';
import { Dialog } from './Dialog';

export type Fields = Record<string, string | undefined>;

interface Props {
  title: string;
  children: ReactNode;
  submit?: string;
  danger?: boolean;
  /** More buttons, at the far end from Cancel and the main one. */
  extra?: ReactNode;
  onSubmit: (fields: Fields) => Promise<unknown>;
  onClose: () => void;
}

/** Stays open, with what was typed and the cause, if submitting fails. */
export function FormDialog({ title, children, submit, danger, extra, onSubmit, onClose }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const { mutate, error, isPending } = useMutation({ mutationFn: onSubmit, onSuccess: onClose, meta: { quiet: true } });
  const actions = (
    <>
      {extra && <span className="extra">{extra}</span>}
      <Button onPress={onClose}>{t('cancel')}</Button>
      <Button variant={danger ? 'danger' : 'primary'} type="submit" form={id} isDisabled={isPending}>
        {isPending ? t('working') : (submit ?? t('save'))}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <form
        id={id}
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          mutate(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
        }}
      >
        {children}
        {error && (
          <p className="error" role="alert">
            {translateMessage(messageOf(error))}
          </p>
        )}
      </form>
    </Dialog>
  );
}
