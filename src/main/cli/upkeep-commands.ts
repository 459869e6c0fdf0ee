import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Backup } from '../../shared/upkeep';
import { MEGABYTE } from '../../shared/limits';
import { wholeNumber } from './options';
import type { Run } from './session';
import { counted } from './text';

const backupLine = ({ name, createdAt, bytes }: Backup) =>
  `${createdAt.slice(0, 16).replace('T', ' ')} UTC ${(bytes / MEGABYTE).toFixed(1).padStart(8)} MB  ${name}`;

export function addUpkeepCommands(program: Command, run: Run): void {
  program
    .command('backup')
    .description('check the library and make a backup now')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        const backup = await api.backUp({});
        print(backup, () => `Made ${backup.name}.`);
      }),
    );

  program
    .command('backups')
    .description('list the backups, newest first')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const backup of await api.backups({})) print(backup, () => backupLine(backup));
      }),
    );

  program
    .command('restore')
    .description('put a backup in the library’s place, and keep what it replaces')
    .argument('[backup]', 'its name (default: the newest)')
    .action((name: string | undefined, _options, command: Command) =>
      run(command, async ({ api, print }) => {
        const backup = await api.restoreBackup({ name });
        print(backup, () => `Restored ${backup.name}. What it replaced is in the library’s backups folder.`);
      }),
    );

  program
    .command('check')
    .description('read the whole library and its models’ files, and fail if any is damaged')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        await api.checkLibrary({});
        print({ sound: true }, () => 'The library is sound.');
      }),
    );

  program
    .command('retention')
    .description('show or set how long articles with no decision, star or note are kept')
    .argument('[days]', 'a number of days, or off', (given) => (given === 'off' ? given : wholeNumber(given)))
    .option('--dry-run', 'only count what those days would remove')
    .action((given: number | 'off' | undefined, { dryRun }: { dryRun?: boolean }, command: Command) =>
      run(command, async ({ api, print }) => {
        if (dryRun && typeof given === 'number') {
          const expired = await api.countExpired({ days: given });
          return print({ days: given, expired }, () => `That would remove ${counted(expired, 'article')}.`);
        }
        const { removed } =
          given === undefined || dryRun
            ? { removed: 0 }
            : await api.setRetention({ days: given === 'off' ? null : given });
        const { days } = await api.retention({});
        print({ days, removed }, () =>
          days
            ? `Articles are kept for ${counted(days, 'day')}. Removed ${removed} now.`
            : 'Articles are kept for ever.',
        );
      }),
    );
}

export function addSetupCommand(program: Command, programFolder: string): void {
  program
    .command('setup')
    .description('prepare SQLite, and fetch Electron and native TensorFlow, after an install with npm')
    .option('--command-line', 'only SQLite, which is enough for all but the window and PDFs')
    .action(({ commandLine }: { commandLine?: boolean }) => {
      const script = join(programFolder, '..', '..', 'build', 'setup', 'index.mjs');
      if (!existsSync(script)) return console.error('This Tagwire came with all that it needs.');
      process.exitCode =
        spawnSync(process.execPath, [script, commandLine ? '--command-line' : '--retry'], { stdio: 'inherit' })
          .status ?? 1;
    });
}
