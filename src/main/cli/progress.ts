import type { Job } from '../../shared/contract';
import { formatMessage } from '../../shared/messages';
import { percent } from './text';

const PHASES: Record<Job['phase'], string> = {
  fetching: 'Fetching',
  reading: 'Reading',
  saving: 'Saving',
  preparing: 'Preparing',
  downloading: 'Downloading the encoder',
  encoding: 'Reading with the encoder',
  wordVectors: 'Learning word vectors',
  learning: 'Learning',
  measuring: 'Measuring',
  firstModel: 'Training a first model',
  baseline: 'Training the linear baseline',
  tagging: 'Tagging',
  writing: 'Writing',
};
/** Where standard error is a file, a line this often is enough. */
const LOG_EVERY_MS = 15_000;

function statusOf({ phase, fraction, secondsLeft, run }: Job): string {
  const left =
    secondsLeft === undefined
      ? ''
      : `, at most ${secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`} left`;
  return `${run ? `Run ${run.place} of ${run.count}: ` : ''}${PHASES[phase]}${fraction === undefined ? '…' : ` ${Math.floor(fraction * 100)}%`}${left}`;
}

/** Shows a job on standard error: a line for each epoch or note, and a status that a terminal rewrites in place. */
export function progressPrinter(): (job?: Job) => void {
  const { stderr } = process;
  const shown = { epochs: 0, notes: 0, at: performance.now() };
  return (job) => {
    if (stderr.isTTY) stderr.write('\r\x1b[K');
    if (!job) return;
    for (const note of job.notes?.slice(shown.notes) ?? []) {
      shown.notes++;
      console.error(formatMessage(note));
    }
    for (const { epoch, loss, microF1, macroF1 } of job.history?.slice(shown.epochs) ?? []) {
      shown.epochs++;
      console.error(
        `Epoch ${epoch}: loss ${loss.toFixed(3)}, validation F1 ${percent(microF1)} micro, ${percent(macroF1)} macro`,
      );
    }
    if (stderr.isTTY) {
      stderr.write(statusOf(job));
    } else if (performance.now() - shown.at > LOG_EVERY_MS) {
      shown.at = performance.now();
      console.error(statusOf(job));
    }
  };
}
