import type { Command } from 'commander';
import { addQueryWord } from './options';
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
    return command.action(() => run(command, (session) => work(session, ...command.processedArgs.map(String))));
  };

/** Ends the command's arguments with a query, which may be several words and start with a minus. */
export const withQuery = (command: Command, usage: '<query...>' | '[query...]'): Command =>
  command.argument(usage, 'as in "tagwire search"', addQueryWord).allowUnknownOption();
