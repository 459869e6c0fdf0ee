import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { electronCommand } from '../runtime/electron-command';

const MOST_MS = 10 * 60_000;

/** Prints with no app running: Electron starts with no window, and on Linux with no display either. */
export async function printWithElectron(programFolder: string, htmlFile: string, pdfFile: string): Promise<void> {
  const { executable, args, env } = electronCommand(programFolder);
  const headless = process.platform === 'linux' ? ['--ozone-platform=headless', '--disable-gpu'] : [];
  const profile = `--user-data-dir=${join(dirname(htmlFile), 'profile')}`;
  await promisify(execFile)(
    executable,
    [...args, ...headless, profile, `--print-html=${htmlFile}`, `--print-pdf=${pdfFile}`],
    { env, timeout: MOST_MS },
  );
}
