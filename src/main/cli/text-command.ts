import type { Command } from 'commander';
import type { Run, Session } from './session';

/** Adds subcommands whose arguments are all text. */
export const textCommands =
  (run: Run) =>
  (
    parent: Command,
    usage: string,
    description: string,
    work: (session: Session, ...args: string[]) => Promise<void>,
  ): Command => {
    const command: Command = parent.command(usage).description(description);
    return command.action(() => run(command, (session) => work(session, ...command.args)));
  };
