import { FileUp, FlaskConical, Rss, Tags } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { availableCommands } from '../commands/registry';
import { Button } from '../common/Button';
import { Switch } from '../common/fields';
import { api, useAction } from '../common/service';
import { currentLanguage } from '../locales';
import { useLanguage } from '../settings/use-language';
import { useImport } from '../sources/ImportProvider';

export function Welcome() {
  const { t } = useTranslation();
  const startImport = useImport();
  const language = useLanguage();
  const addSample = useAction(() => api.importSample({ language: currentLanguage() }));
  return (
    <section className="welcome">
      <Switch label={t('settings.language')} {...language} />
      <h1>{t('welcome.title')}</h1>
      <p className="lead">{t('welcome.lead')}</p>
      <ol>
        {(['import', 'train', 'tag'] as const).map((step) => (
          <li key={step}>
            <b>{t(`welcome.${step}`)}</b>
            <span>{t(`welcome.${step}Text`)}</span>
          </li>
        ))}
      </ol>
      <div className="actions">
        <Button variant="primary" icon={Rss} onPress={() => availableCommands().get('addFeed')?.()}>
          {t('commands.addFeed')}
        </Button>
        <Button icon={FileUp} onPress={() => startImport('articles')}>
          {t('welcome.importAction')}
        </Button>
        <Button icon={Tags} onPress={() => availableCommands().get('addTopics')?.()}>
          {t('commands.addTopics')}
        </Button>
        <Button icon={FlaskConical} onPress={() => addSample()}>
          {t('welcome.sampleAction')}
        </Button>
      </div>
      <p className="hint">{t('welcome.sampleHint')}</p>
    </section>
  );
}
