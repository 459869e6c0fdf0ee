import { Command } from 'commander';
import { version } from '../../../package.json';
import { addCompanyCommands } from './company-commands';
import { addInsightCommands } from './insight-commands';
import { addQualityCommands } from './quality-commands';
import { addReportCommands } from './report-commands';
import { addSearchCommands } from './search-commands';
import { addExperimentCommands } from './experiment-commands';
import { addFeedCommands } from './feed-commands';
import { addImportCommands } from './import-commands';
import { addTeachingCommands } from './teaching-commands';
import { addModelCommands } from './model-commands';
import { openApp } from './open-app';
import { inSession, type Run } from './session';
import { addSetupCommand, addUpkeepCommands } from './upkeep-commands';

export function buildProgram(programFolder: string): Command {
  const program = new Command('tagwire')
    .description('Learns your own news tags. With no command, opens the app.')
    .version(version, '--version')
    .option('--library <dir>', 'the library’s folder (default: TAGWIRE_LIBRARY, then the app’s own)')
    .option('--json', 'print results as JSON')
    .configureHelp({ showGlobalOptions: true })
    .helpCommand(true)
    .allowExcessArguments(true);
  program.action(({ library }: { library?: string }) => {
    if (program.args.length > 0) program.error(`error: unknown command '${program.args[0]}'`);
    return openApp(programFolder, library);
  });

  const run: Run = (command, work) => inSession(command, programFolder, work);
  for (const add of [
    addImportCommands,
    addFeedCommands,
    addSearchCommands,
    addInsightCommands,
    addReportCommands,
    addCompanyCommands,
    addTeachingCommands,
    addModelCommands,
    addQualityCommands,
    addExperimentCommands,
    addUpkeepCommands,
  ])
    add(program, run);
  addSetupCommand(program, programFolder);
  for (const command of program.commands.flatMap((own) => [own, ...own.commands])) command.allowExcessArguments(false);
  return program;
}
