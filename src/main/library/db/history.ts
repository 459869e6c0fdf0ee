import { Problem } from '../../../shared/problem';
import type { Step } from '../../../shared/triage';
import type { Library } from './library';
import { RowReversal } from './row-reversal';
import { TagReversal } from './tag-reversal';
import { changesOf, forgetChanges, hasChanges, startUndoLog } from './undo-log';

const MOST_STEPS = 200;

interface Entry {
  id: number;
  madeAt: number;
  step: Step;
}

/**
 * Undo and redo, for as long as the library is open. Each row that a recorded change writes is logged, so no change
 * needs undoing code of its own. It must never change a key, nor write with OR REPLACE.
 */
export class History {
  private done: Entry[] = [];
  private undone: Entry[] = [];
  private lastId = 0;
  private recording = 0;
  private readonly rows: RowReversal;

  constructor(private readonly library: Library) {
    startUndoLog(library, () => this.recording);
    this.rows = new RowReversal(library);
  }

  record(step: Step, change: () => void): void {
    const made = this.logged(change);
    if (hasChanges(this.library, made.id)) {
      this.done.push({ ...made, step });
      this.forget([...this.undone.splice(0), ...this.done.splice(0, this.done.length - MOST_STEPS)]);
    }
  }

  /** The step that undo would take back. One that changed nothing is not kept. */
  get last(): Step | undefined {
    return this.done.at(-1)?.step;
  }

  undo = () => this.reverse(this.done, this.undone);

  redo = () => this.reverse(this.undone, this.done);

  /** A step that fails stays where it was, to be tried again. */
  private reverse(from: Entry[], to: Entry[]): Step | null {
    const { library } = this;
    const entry = from.at(-1);
    if (!entry) return null;
    try {
      const made = this.logged(() => {
        const reversal = new TagReversal(library, this.rows, entry.madeAt);
        for (const change of changesOf(library, entry.id)) reversal.reverse(change);
        reversal.finish(from === this.undone);
      });
      to.push({ ...entry, ...made });
    } catch (error) {
      if (String((error as { code?: string }).code).startsWith('SQLITE_CONSTRAINT')) throw new Problem('cannotUndo');
      throw error;
    }
    this.forget(from.splice(-1));
    return entry.step;
  }

  private logged(change: () => void): Pick<Entry, 'id' | 'madeAt'> {
    const made = { id: ++this.lastId, madeAt: 0 };
    this.recording = made.id;
    try {
      this.library.writePromptly(() => {
        change();
        made.madeAt = Date.now();
      });
      return made;
    } finally {
      this.recording = 0;
    }
  }

  private forget(entries: Entry[]): void {
    for (const { id } of entries) forgetChanges(this.library, id);
  }
}
