import { Command, Option } from 'commander';
import { BACKENDS } from '../src/shared/models';
import { benchDesk } from './desk';
import { benchEstimate } from './estimate';
import { benchEvents } from './events';
import { buildGeneralRanker } from './general-ranker';
import { buildGpuKit } from './gpu-kit/build';
import { benchGraph } from './graph';
import { benchImport } from './import';
import { benchLaunch } from './launch';
import { benchLearning } from './learning';
import { benchMentions } from './mentions';
import { benchNewTags } from './new-tags';
import { benchPriority } from './priority';
import { benchQueue } from './queue';
import { benchRealForms } from './real-forms';
import { benchReprints } from './reprints';
import { scratchFolder } from './scratch';
import { takeScreenshots } from './screenshots';
import { benchQuality } from './quality';
import { benchScale } from './scale';
import { WEEKS, benchSmallLibraries } from './small-libraries';
import { benchTagger } from './tagger';
import { CASES } from './speed/cases';
import { buildStarters } from './starters';
import { benchSpeed } from './speed';
import { benchEncoder } from './speed/encoder';
import { NETWORKS } from './speed/networks';
import { buildWordVectors } from './word-vectors';

const DATA = 'a folder of corpora, each a folder with train.jsonl.gz, test.jsonl.gz and perhaps valid.jsonl.gz';
const PYTHON = 'a Python that has PyTorch and transformers (default: an environment made in bench/pytorch/.venv)';
const program = new Command('npm run bench --');

program
  .command('quality')
  .description('import, train and evaluate through the command line')
  .requiredOption('--data <dir>', DATA)
  .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
  .option('--model <kinds...>', 'the kinds of model, or quick for auto on that budget', [
    'linear',
    'quick',
    'fmlg',
    'auto',
  ])
  .option('--seed <numbers...>', 'the seeds, whose figures are averaged', ['1', '2', '3'])
  .option('--missing <share>', 'removes this share of the training tags at random', Number, 0)
  .action(benchQuality);

program
  .command('tagger')
  .description('go from text to a tagged library on the quick budget, beside scikit-learn and Omikuji')
  .requiredOption('--data <dir>', DATA)
  .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
  .option('--python <path>', 'a Python that has both (default: an environment made in bench/peers/.venv)')
  .action(benchTagger);

program
  .command('scale')
  .description('train and tag on the quick budget with many generated articles and tags')
  .requiredOption('--data <dir>', DATA)
  .option('--articles <n>', 'reviewed articles', Number, 200_000)
  .option('--tags <n>', 'tags', Number, 1000)
  .action(benchScale);

program
  .command('speed')
  .description('train and tag beside the same networks in PyTorch')
  .requiredOption('--data <dir>', DATA)
  .addOption(
    new Option('--model <kinds...>', 'the networks').choices(Object.keys(NETWORKS)).default(Object.keys(NETWORKS)),
  )
  .addOption(new Option('--case <names...>', 'the cases').choices(Object.keys(CASES)).default(Object.keys(CASES)))
  .addOption(
    new Option('--backend <names...>', 'the backends; the first is the base of the others')
      .choices(BACKENDS)
      .default(['cpu', 'wasm']),
  )
  .addOption(new Option('--torch <devices...>', 'PyTorch’s devices').choices(['cpu', 'cuda', 'mps']).default(['cpu']))
  .option('--python <path>', PYTHON)
  .option('--batches <n>', 'timed batches a round', Number, 20)
  .option('--rounds <n>', 'rounds, of which the median counts', Number, 3)
  .action(benchSpeed);

program
  .command('gpu-kit')
  .description('pack the kernel tests and the speed benchmark for a Linux machine with a GPU and no network')
  .requiredOption('--data <dir>', DATA)
  .option('--out <file>', 'the archive', 'dist/tagwire-gpu-kit.tar.xz')
  .action(buildGpuKit);

program
  .command('encoder')
  .description('encode beside the transformers library, and check that the two agree')
  .requiredOption('--data <dir>', DATA)
  .requiredOption('--folder <dirs...>', 'the encoders’ folders')
  .addOption(new Option('--backend <name>', 'the backend').choices(BACKENDS).default('cpu'))
  .option('--python <path>', PYTHON)
  .option('--batches <n>', 'timed batches a round', Number, 8)
  .option('--rounds <n>', 'rounds, of which the median counts', Number, 3)
  .action(benchEncoder);

const KEEP = 'keeps the large libraries in this folder, where the other of import and desk finds them';

program
  .command('import')
  .description('import 500,000 articles beside 50,000')
  .requiredOption('--data <dir>', DATA)
  .option('--keep <dir>', KEEP)
  .action(benchImport);

program
  .command('desk')
  .description('search and tag in the real window on 500,000 articles beside 50,000, idle and under load')
  .requiredOption('--data <dir>', DATA)
  .option('--keep <dir>', KEEP)
  .action(benchDesk);

program
  .command('launch')
  .description('open the packaged app on a library beside an empty one, and weigh it when idle')
  .requiredOption('--library <dir>', 'the library')
  .option('--app <file>', 'the app’s executable', 'dist/Tagwire/tagwire-desktop')
  .action(benchLaunch);

program
  .command('queue')
  .description('simulate reviewing in the queue’s order beside random order')
  .requiredOption('--data <dir>', DATA)
  .option('--corpus <name>', 'the corpus', 'reuters21578')
  .option('--seeds <n>', 'how many', Number, 8)
  .option('--validate', 'measure on the newest fifth of the training split, which is for tuning the queue')
  .action(benchQueue);

program
  .command('new-tags')
  .description('find candidates for new tags by their names, and learn each from five examples')
  .requiredOption('--data <dir>', DATA)
  .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
  .option('--validate', 'measure on unused training articles, which is for tuning')
  .action(benchNewTags);

program
  .command('graph')
  .description('open the label graph in the real window at 3,000 tags beside 300')
  .action(benchGraph);

program
  .command('screenshots')
  .description('make the README’s pictures from the real app, on the sample news')
  .action(takeScreenshots);

program
  .command('starters')
  .description('rebuild the starter models in resources/models')
  .requiredOption('--data <dir>', DATA)
  .addOption(new Option('--language <names...>', 'which of them').choices(['en', 'zh']).default(['en', 'zh']))
  .action(buildStarters);

program
  .command('small-libraries')
  .description('tag with only names, a few examples or a few reviews')
  .requiredOption('--data <dir>', `${DATA}, and small-libraries.json`)
  .addOption(
    new Option('--week <names...>', 'what the analyst has').choices(Object.keys(WEEKS)).default(Object.keys(WEEKS)),
  )
  .option('--budget <budget>', 'of auto', 'quick')
  .option('--seed <numbers...>', 'the seeds, whose figures are averaged', ['1', '2', '3'])
  .option('--rankers <dir>', 'keeps the rankers that each lack a corpus, which take some minutes to make')
  .option('--validate', 'measure on unused training articles, which is for tuning')
  .action(benchSmallLibraries);

program
  .command('estimate')
  .description('hold what Quality says of small libraries against what new articles give')
  .requiredOption('--data <dir>', `${DATA}, and small-libraries.json`)
  .option('--corpus <names...>', 'the corpora', [
    'reuters21578',
    'cls_telegraph',
    'twitter_fin_topic',
    'fewfc',
    'finnl',
  ])
  .option('--libraries <n>', 'random libraries of each corpus', Number, 6)
  .option('--queued <n>', 'libraries of each corpus that are reviewed from the queue', Number, 1)
  .action(benchEstimate);

program
  .command('events')
  .description('measure events against days whose items are labelled by event')
  .requiredOption('--data <dir>', DATA)
  .option('--corpus <names...>', 'folders with one DATE.jsonl.gz a day', ['wires', 'uci_news'])
  .action(benchEvents);

program
  .command('priority')
  .description('star the important flashes of some days, and rank another day')
  .requiredOption('--data <dir>', DATA)
  .action(benchPriority);

program
  .command('reprints')
  .description('import many articles that share their openings, and time Today and a timeline')
  .requiredOption('--data <dir>', DATA)
  .option('--articles <numbers...>', 'the sizes', ['50000', '500000'])
  .action(benchReprints);

program
  .command('mentions')
  .description('find companies in the wires, and time a watchlist of 5,000')
  .requiredOption('--data <dir>', DATA)
  .option('--keep <dir>', 'keeps the list, and a sample of mentions to label, in this folder')
  .action(benchMentions);

program
  .command('learning')
  .description('time the way from a decision to fresh suggestions, in the real window')
  .requiredOption('--data <dir>', DATA)
  .action(benchLearning);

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
  .command('real-forms')
  .description('import files through the command line, and check their articles and the peak memory')
  .requiredOption('--folder <dir>', 'the files, with an expected.json that says what each must give')
  .option('--only <parts...>', 'only the files whose names hold one of these')
  .action(benchRealForms);

// The product must not write to the developer's own log or keychain.
Object.assign(process.env, { TAGWIRE_DATA: scratchFolder(), TAGWIRE_KEYCHAIN: 'off' });

await program.parseAsync();
