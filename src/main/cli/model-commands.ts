import { Argument, Option, type Command } from 'commander';
import { formatMessage } from '../../shared/messages';
import { modelName } from '../../shared/model-list';
import { BACKENDS, BUDGETS, type BackendName, type ModelSummary, type Settings } from '../../shared/models';
import { addSetting, wholeNumber } from './options';
import type { Run } from './session';
import { counted, diagnosisText, estimateLine } from './text';

export const MODEL = 'a model’s id or a model file (default: the active model)';

interface TrainOptions {
  model?: string;
  budget?: string;
  from?: string;
  unlessWorse?: boolean;
  set?: Settings;
  seed?: number;
  backend?: BackendName;
}

const withPlainNotes = <Summary extends ModelSummary>(summary: Summary) => ({
  ...summary,
  notes: summary.notes.map((note) => formatMessage(note)),
});

export function addModelCommands(program: Command, run: Run): void {
  program
    .command('train')
    .description('train, measure and activate a model, and tag the library with it')
    .option('--model <kind>', 'auto (the default), linear, fmlg, csgat, tmllgcn, lbgcn, lrgcn, lwan, caml or zacnn')
    .addOption(new Option('--budget <budget>', 'how much work auto may do (default: balanced)').choices(BUDGETS))
    .option('--from <model>', 'fine-tune this model, given by its id or file')
    .option('--unless-worse', 'keep the active model in use if it does better on validation articles')
    .option('--set <key=value>', 'a setting, such as epochs=5 or preset=paper; may repeat', addSetting)
    .option('--seed <n>', 'the same seed repeats a training on the CPU (default: 1)', wholeNumber)
    .addOption(new Option('--backend <name>', 'default: the fastest that works').choices(BACKENDS))
    .action(({ model, set, budget, ...options }: TrainOptions, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = withPlainNotes(
          await api.train({ kind: model, settings: { ...set, ...(budget && { budget }) }, ...options }),
        );
        const { estimate } = command.optsWithGlobals().json ? {} : await api.estimateQuality({ model: result.id });
        print(result, () =>
          [
            `Trained ${result.id} on ${result.backend} in ${result.seconds.toFixed(1)} s.${result.active ? ' It is now the active model.' : ''}`,
            estimateLine(estimate!),
            ...(result.tagged > 0 ? [`Suggested tags for ${counted(result.tagged, 'article')}.`] : []),
            ...result.notes,
          ].join('\n'),
        );
      }),
    );

  program
    .command('tag')
    .description('tag the whole library again, with a model that is then the active one')
    .argument('[model]', MODEL)
    .action((model: string | undefined, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = await api.tag({ model });
        print(
          result,
          () => `${result.model} read ${counted(result.articles, 'article')} and suggested tags for ${result.tagged}.`,
        );
      }),
    );

  program
    .command('predict')
    .description('tag a file’s articles without storing them')
    .argument('<file>')
    .option('--model <model>', MODEL)
    .action((file: string, { model }: { model?: string }, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const prediction of await api.predict({ file, model })) {
          const { id, labels, scores } = prediction;
          print(
            prediction,
            () => `${id}\t${labels.map((name) => `${name} (${Math.round(100 * scores[name]!)}%)`).join(', ')}`,
          );
        }
      }),
    );

  const models = program
    .command('models')
    .description('list the trained models, newest first')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const model of await api.models({})) {
          const { active, id } = model;
          print(withPlainNotes(model), () => `${active ? '*' : ' '} ${id.padEnd(14)} ${modelName(model, 'en')}`);
        }
      }),
    );

  models
    .command('use')
    .description('make a model the active one, and tag the library with it')
    .argument('<id>')
    .action((model: string, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = await api.activateModel({ model });
        print(
          result,
          () => `${model} is now the active model, and suggested tags for ${counted(result.tagged, 'article')}.`,
        );
      }),
    );

  models
    .command('delete')
    .description('delete models, other than the active one')
    .argument('<id...>')
    .action((ids: string[], _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = await api.deleteModels({ models: ids });
        const filesOf = (id: string) =>
          result.keptForBackups.includes(id) ? ' Its files stay for as long as a backup needs them.' : '';
        print(result, () => result.deleted.map((id) => `Deleted ${id}.${filesOf(id)}`).join('\n'));
      }),
    );

  models
    .command('export')
    .description('write a model as one file, which holds words from the library')
    .argument('<file>')
    .option('--model <model>', MODEL)
    .action((file: string, { model }: { model?: string }, command: Command) =>
      run(command, async ({ api, print }) => {
        console.error(formatMessage({ code: 'modelHoldsWords' }));
        print(await api.exportModel({ file, model }), () => `Wrote ${file}.`);
      }),
    );

  models
    .command('import')
    .description('add a model file to the library, without putting it to use')
    .argument('<file>')
    .action((file: string, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const model = await api.importModel({ file });
        print(model, () => `Added ${model.id}. To tag with it: tagwire models use ${model.id}`);
      }),
    );

  program
    .command('learning')
    .description('say or set whether the app learns from each decision')
    .addArgument(new Argument('[state]').choices(['on', 'off']))
    .action((state: string | undefined, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        if (state) await api.setLearning({ on: state === 'on' });
        const { learning } = await api.overview({});
        print({ learning }, () =>
          learning === 'pinned'
            ? 'Learning waits while the model that you chose is in use.'
            : `Learning is ${learning}.`,
        );
      }),
    );

  program
    .command('doctor')
    .description('name the backend in use, show how fast each one is, and say why any cannot be used')
    .option('--time-again', 'time the backends again, even though nothing has changed')
    .action(({ timeAgain }: { timeAgain?: boolean }, command: Command) =>
      run(command, async ({ api, print }) => {
        const diagnosis = await api.doctor({ again: timeAgain });
        const unavailable = diagnosis.unavailable.map(({ backend, reason }) => ({
          backend,
          reason: formatMessage(reason),
        }));
        print({ ...diagnosis, unavailable }, () => diagnosisText(diagnosis));
      }),
    );
}
