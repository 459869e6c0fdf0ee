import { Option, type Command } from 'commander';
import { formatMessage } from '../../shared/messages';
import { BACKENDS, type BackendName, type ModelSummary, type Settings } from '../../shared/models';
import { addSetting, wholeNumber } from './options';
import type { Run } from './program';
import { comparisonTable, counted, diagnosisText, headlineFigures, metricsTable, percent } from './text';

const MODEL = 'a model’s id or a model file (default: the active model)';

interface EvaluateOptions {
  tail?: number;
  against?: string;
  out?: string;
  language?: 'en' | 'zh';
}

const withPlainNotes = <Summary extends ModelSummary>(summary: Summary) => ({
  ...summary,
  notes: summary.notes.map((note) => formatMessage(note)),
});

export function addModelCommands(program: Command, run: Run): void {
  program
    .command('train')
    .description('train, measure and activate a model, and tag the library with it')
    .option('--model <kind>', 'fmlg (the default) or linear')
    .option('--set <key=value>', 'a setting, such as epochs=5 or preset=paper; may repeat', addSetting)
    .option('--seed <n>', 'the same seed repeats a training on the CPU (default: 1)', wholeNumber)
    .addOption(new Option('--backend <name>', 'default: the fastest that works').choices(BACKENDS))
    .action(
      (
        { model, set, ...options }: { model?: string; set?: Settings; seed?: number; backend?: BackendName },
        command: Command,
      ) =>
        run(command, async ({ api, print }) => {
          const result = withPlainNotes(await api.train({ kind: model, settings: set, ...options }));
          print(result, () =>
            [
              `Trained ${result.id} on ${result.backend} in ${result.seconds.toFixed(1)} s. It is now the active model.`,
              headlineFigures(result.metrics),
              ...(result.tagged > 0 ? [`Suggested tags for ${counted(result.tagged, 'article')}.`] : []),
              ...result.notes,
            ].join('\n'),
          );
        }),
    );

  program
    .command('evaluate')
    .description('measure a model on the test split')
    .argument('[model]', MODEL)
    .option('--tail <n>', 'a tail tag has fewer training articles than this (default: 100)', wholeNumber)
    .option('--against <model>', 'compare it with another model, tag by tag')
    .option('--out <file>', 'write the tags as .csv, or a model card as .pdf or .html')
    .addOption(new Option('--language <language>', 'of the model card (default: en)').choices(['en', 'zh']))
    .action((model: string | undefined, options: EvaluateOptions, command: Command) =>
      run(command, async ({ api, print }) => {
        const { tail: tailBelow, against: other, out: file, language } = options;
        if (file)
          return print(await api.exportQuality({ file, model, other, tailBelow, language }), () => `Wrote ${file}.`);
        if (other) {
          const comparison = await api.compareModels({ model, other, tailBelow });
          return print(comparison, () => comparisonTable(comparison));
        }
        const metrics = await api.evaluate({ model, tailBelow });
        print(metrics, () => metricsTable(metrics));
      }),
    );

  program
    .command('tag')
    .description('suggest tags across the library')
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

  program
    .command('models')
    .description('list the trained models, newest first')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const model of await api.models({})) {
          const { active, id, createdAt, metrics } = model;
          print(
            withPlainNotes(model),
            () =>
              `${active ? '*' : ' '} ${id.padEnd(14)} ${createdAt.slice(0, 10)}  micro-F1 ${percent(metrics.microF1)}`,
          );
        }
      }),
    );

  program
    .command('doctor')
    .description('name the backend in use, and say why each faster one is not')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        const diagnosis = await api.doctor({});
        const unavailable = diagnosis.unavailable.map(({ backend, reason }) => ({
          backend,
          reason: formatMessage(reason),
        }));
        print({ ...diagnosis, unavailable }, () => diagnosisText(diagnosis));
      }),
    );
}
