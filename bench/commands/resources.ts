import { type Command, Option } from 'commander';
import { buildGeneralRanker } from '../general-ranker';
import { takeScreenshots } from '../screenshots';
import { buildStarters } from '../starters';
import { buildWordVectors } from '../word-vectors';
import { DATA } from './help';

/** Commands that rebuild the bundled models and the README’s pictures. */
export function addResourceCommands(program: Command): void {
  program
    .command('starters')
    .description('rebuild the starter models in resources/models')
    .requiredOption('--data <dir>', DATA)
    .addOption(new Option('--language <names...>', 'which of them').choices(['en', 'zh']).default(['en', 'zh']))
    .action(buildStarters);

  program
    .command('general-ranker')
    .description('rebuild the general ranker in resources/models')
    .requiredOption('--data <dir>', DATA)
    .action(buildGeneralRanker);

  program
    .command('word-vectors')
    .description('rebuild the bilingual word vectors in resources/models')
    .requiredOption('--encoder <dir>', 'the files of sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2')
    .requiredOption('--roberta <dir>', 'a folder with the tokenizer.json of FacebookAI/roberta-base')
    .requiredOption('--bert <dir>', 'a folder with the tokenizer.json of google-bert/bert-base-uncased')
    .action(buildWordVectors);

  program
    .command('screenshots')
    .description('make the README’s pictures from the real app, on the sample news')
    .action(takeScreenshots);
}
