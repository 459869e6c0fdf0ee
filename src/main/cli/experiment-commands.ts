import { InvalidArgumentError, Option, type Command } from 'commander';
import { FIGURES, describeSettings, formatSpread, type Experiment, type Variant } from '../../shared/experiments';
import { formatMessage } from '../../shared/messages';
import { BACKENDS, type BackendName, type Settings } from '../../shared/models';
import { addSetting, wholeNumber } from './options';
import type { Run } from './session';

function addVariant(given: string, variants: Variant[] = []): Variant[] {
  const [, kind, pairs] = /^(\w+)(?::(.+))?$/s.exec(given) ?? [];
  if (!kind) throw new InvalidArgumentError('Expected KIND, or KIND:KEY=VALUE,KEY=VALUE.');
  return [
    ...variants,
    { kind, settings: pairs?.split(',').reduce<Settings>((own, pair) => addSetting(pair, own), {}) ?? {} },
  ];
}

const seedList = (given: string) => given.split(',').map(wholeNumber);

function experimentTable({ rows }: Experiment): string {
  const line = (cells: (string | number)[], name: string) =>
    `${cells.map((cell) => String(cell).padStart(11)).join(' ')}  ${name}`;
  return [
    line(
      ['micro-F1', 'macro-F1', 'tail F1', 'P@1', 'nDCG@5', 'accuracy', 'seconds', 'seeds'],
      'model (mean ± standard deviation, on the test split)',
    ),
    ...rows.map((row) =>
      line(
        [
          ...FIGURES.map((figure) => formatSpread(row[figure])),
          row.seconds ? Math.round(row.seconds.mean) : '–',
          row.seeds.length,
        ],
        `${row.kind} ${describeSettings(row)}${row.failure ? ` failed: ${formatMessage(row.failure)}` : ''}`.trim(),
      ),
    ),
  ].join('\n');
}

export function addExperimentCommands(program: Command, run: Run): void {
  program
    .command('compare')
    .description(
      'train several kinds, settings and seeds, and print one table; with none, go on with the last comparison',
    )
    .argument('[models...]', 'each is KIND, or KIND:KEY=VALUE,KEY=VALUE', addVariant)
    .option('--set <key=value>', 'a setting for all of them; may repeat', addSetting)
    .option('--seeds <list>', 'such as 1,2,3 (default: 1)', seedList)
    .addOption(new Option('--backend <name>', 'default: the fastest that works').choices(BACKENDS))
    .action(
      (
        given: Variant[],
        { set, ...options }: { set?: Settings; seeds?: number[]; backend?: BackendName },
        command: Command,
      ) =>
        run(command, async ({ api, print }) => {
          const variants = given.map(({ kind, settings }) => ({ kind, settings: { ...set, ...settings } }));
          if (variants.length === 0 && (set || options.seeds || options.backend))
            command.error('error: name the models to compare');
          const experiment = await (variants.length > 0
            ? api.runExperiment({ variants, ...options })
            : api.resumeExperiment({}));
          const rows = experiment.rows.map((row) => ({ ...row, failure: row.failure && formatMessage(row.failure) }));
          print({ ...experiment, rows }, () => experimentTable(experiment));
          if (rows.some(({ failure }) => failure)) process.exitCode = 1;
        }),
    );

  program
    .command('encoder')
    .description('list the pretrained encoders, or choose the one that auto and the review queue try in this library')
    .argument('[name]', 'a name on the Hugging Face hub, which is then downloaded; a folder; or none')
    .action((name: string | undefined, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        if (name) await api.useEncoder({ name });
        for (const encoder of await api.encoders({})) {
          const { inUse, megabytes } = encoder;
          print(
            encoder,
            () =>
              `${inUse ? '*' : ' '} ${(megabytes > 0 ? `${megabytes} MB to fetch` : 'here').padEnd(16)} ${encoder.name}`,
          );
        }
      }),
    );
}
