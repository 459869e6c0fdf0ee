import { messageOf } from '../../../shared/problem';
import type { Context } from '../runtime/context';
import type { Runner } from './runner';

const BACKLOG_EVERY_MS = 1000;
/** Lists and counts cost seconds in a large library, so a long run has them fetched ever more seldom, down to this. */
const LEAST_OFTEN_MS = 30_000;

/** Tells the window what the runner has changed, and of failures that no call is waiting to hear of. */
export function announceProgress(runner: Runner, context: () => Context, isAwaited: () => boolean): void {
  let run: { began: number; articlesAt: number; backlogAt: number; hasNews: boolean } | undefined;
  let lastFailure: string | undefined;

  runner.on('progress', (wrote) => {
    const now = performance.now();
    run ??= { began: now, articlesAt: now, backlogAt: now, hasNews: false };
    run.hasNews ||= wrote;
    if (now - run.backlogAt < BACKLOG_EVERY_MS) return;
    run.backlogAt = now;
    const isDue = run.hasNews && now - run.articlesAt > Math.min(LEAST_OFTEN_MS, (now - run.began) / 2);
    if (isDue) Object.assign(run, { articlesAt: now, hasNews: false });
    context().changed(isDue ? 'articles' : 'backlog');
  });

  runner.on('stopped', () => {
    if (run && !runner.closed.aborted) context().changed(run.hasNews ? 'articles' : 'backlog');
    run = undefined;
  });

  runner.on('failed', (error) => {
    const cause = messageOf(error);
    if (isAwaited() || cause.code === lastFailure) return;
    lastFailure = cause.code;
    const message = cause.code === 'libraryDamaged' ? cause : { code: 'notAllTagged' as const, values: { cause } };
    context().announce({ type: 'notice', message });
  });
}
