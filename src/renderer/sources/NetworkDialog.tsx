import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Message } from '../../shared/messages';
import { Button } from '../common/Button';
import { Check, Field } from '../common/fields';
import { FormDialog, type Fields } from '../common/FormDialog';
import { api, useCall } from '../common/service';

interface Props {
  onSaved?: () => void;
  onClose: () => void;
}

/** `autoFocus` comes too early over another dialog, which takes the focus back. */
const focusSoon = (input: HTMLInputElement | null) => void setTimeout(() => input?.focus());

export function ProxyDialog({ proxy: asking, onSaved, onClose }: Props & { proxy?: string }) {
  const { t } = useTranslation();
  const network = useCall('network', {}).data;
  const [forgetting, setForgetting] = useState(false);
  if (!network) return null;
  const saved = network.proxyLogin;
  async function save({ proxy = '', user = '', password = '' }: Fields) {
    await api.changeNetwork({ proxyLogin: forgetting ? null : { proxy, user: user.trim(), password } });
    onSaved?.();
  }
  return (
    <FormDialog title={t('network.signIn')} onSubmit={save} onClose={onClose}>
      <p className="hint">{t('network.signInHint')}</p>
      <Field label={t('network.proxy')}>
        <input name="proxy" defaultValue={asking ?? saved?.proxy} placeholder="proxy.example.com:8080" required />
      </Field>
      <div className="pair">
        <Field label={t('feeds.user')}>
          <input
            name="user"
            defaultValue={saved?.user}
            autoComplete="off"
            ref={asking ? focusSoon : undefined}
            required
          />
        </Field>
        <Field label={t('feeds.password')}>
          <input name="password" type="password" required={!forgetting} />
        </Field>
      </div>
      {saved && <Check label={t('feeds.forget')} onChange={({ target }) => setForgetting(target.checked)} />}
    </FormDialog>
  );
}

export function ContactDialog({ onSaved, onClose }: Props) {
  const { t } = useTranslation();
  const network = useCall('network', {}).data;
  if (!network) return null;
  async function save({ contact }: Fields) {
    await api.changeNetwork({ secContact: contact?.trim() || null });
    onSaved?.();
  }
  return (
    <FormDialog title={t('network.contact')} onSubmit={save} onClose={onClose}>
      <Field label={t('network.email')} hint={t('network.contactHint')}>
        <input
          name="contact"
          type="email"
          defaultValue={network.secContact ?? ''}
          required={!network.secContact}
          ref={focusSoon}
        />
      </Field>
    </FormDialog>
  );
}

/** A button that asks for what a failed request lacked. Nothing for any other failure. Keep it outside any form. */
export function Remedy({ error, onSaved }: { error: Message; onSaved?: () => void }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const isProxy = error.code === 'proxyLoginRefused';
  if (!isProxy && error.code !== 'secContactNeeded') return null;
  const props = { onSaved, onClose: () => setOpen(false) };
  return (
    <>
      <Button onPress={() => setOpen(true)}>{t(isProxy ? 'network.signIn' : 'network.giveContact')}</Button>
      {isOpen &&
        (isProxy ? <ProxyDialog proxy={error.values?.proxy as string} {...props} /> : <ContactDialog {...props} />)}
    </>
  );
}
