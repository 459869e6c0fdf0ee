import { Download, Upload } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigation } from '../app/navigation';
import { Button } from '../common/Button';
import { Dialog } from '../common/Dialog';
import { fileName } from '../common/format';
import { notify } from '../common/notices';
import { api, useAction } from '../common/service';
import { translateMessage } from '../locales';

export function ExportModel({ model }: { model: string }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const save = useAction(async () => {
    setAsking(false);
    const file = await api.chooseExportFile({ format: 'tagwire', name: model });
    if (!file) return;
    await api.exportModel({ file, model });
    notify('success', t('models.exported', { file: fileName(file) }));
  });
  return (
    <>
      <Button icon={Download} onPress={() => setAsking(true)}>
        {t('models.export')}
      </Button>
      {asking && (
        <Dialog
          title={t('models.exportTitle')}
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button onPress={() => setAsking(false)}>{t('cancel')}</Button>
              <Button variant="primary" onPress={() => save()}>
                {t('models.export')}
              </Button>
            </>
          }
        >
          <p>{translateMessage({ code: 'modelHoldsWords' })}</p>
        </Dialog>
      )}
    </>
  );
}

export function ImportModel() {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const add = useAction(async () => {
    const [file] = await api.chooseFiles({ kind: 'model' });
    if (file) go({ model: (await api.importModel({ file })).id });
  });
  return (
    <Button icon={Upload} onPress={() => add()}>
      {t('models.import')}
    </Button>
  );
}
