import { Option, type Command } from 'commander';
import { MODEL } from './model-commands';
import { wholeNumber } from './options';
import type { Run } from './session';
import { comparisonTable, metricsTable } from './text';

interface EvaluateOptions {
  tail?: number;
  against?: string;
  out?: string;
  language?: 'en' | 'zh';
}

export function addQualityCommands(program: Command, run: Run): void {
  program
    .command('evaluate')
    .description('estimate how a model will do on new articles, and measure it on the test split')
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
}
