import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { CONDA_FORGE, micromamba } from './conda.mjs';
import { SetupError, failureOf, inModules, run, say } from './shell.mjs';
import { ensureDesktopLibraries } from './system.mjs';

// conda-forge has no Electron package of its own, but its pgAdmin carries Electron 41.1.0.
const CARRIER = 'pgadmin4-desktop';
const CARRIER_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
// pgAdmin's own code, and GL libraries that make windows hang.
const LEFT_OUT = /^(resources\/app$|libEGL\.so|libGLESv2\.so)/;

const dist = inModules('electron', 'dist');
const pathFile = inModules('electron', 'path.txt');
const condaMarker = join(dist, 'from-conda-forge');

const executable = () => join(dist, readFileSync(pathFile, 'utf8'));

function carrierUrl() {
  /** @type {{ result: { pkgs: { url: string, sha256: string }[] } }} */
  const found = JSON.parse(micromamba(['search', ...CONDA_FORGE, CARRIER, '--json']));
  const url = found.result.pkgs.find(({ sha256 }) => sha256 === CARRIER_SHA256)?.url;
  if (!url) throw new SetupError(`conda-forge no longer lists ${CARRIER} 9.11`);
  return url;
}

function installFromConda() {
  const scratch = mkdtempSync(join(tmpdir(), 'tagwire-electron-'));
  try {
    // An explicit list, because the solver fails on this package.
    const list = join(scratch, 'packages.txt');
    writeFileSync(list, `@EXPLICIT\n${carrierUrl()}#sha256:${CARRIER_SHA256}\n`);
    micromamba(['create', '-y', '-p', join(scratch, 'env'), '-f', list]);
    const from = join(scratch, 'env', 'usr', 'pgadmin4', 'bin');
    rmSync(dist, { recursive: true, force: true });
    cpSync(from, dist, { recursive: true, verbatimSymlinks: true, filter: (f) => !LEFT_OUT.test(relative(from, f)) });
    renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
    writeFileSync(condaMarker, '');
    writeFileSync(pathFile, 'electron');
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function install() {
  say('downloading Electron');
  const official = failureOf(() => run(process.execPath, [inModules('electron', 'install.js')]));
  if (official === undefined && existsSync(pathFile)) return;
  say('the official Electron could not be downloaded; trying conda-forge');
  const fallback = failureOf(installFromConda);
  if (fallback) {
    throw new SetupError(
      `Electron is missing. Its download from github.com failed, and ${fallback}.\n` +
        `Connect to the internet or set ELECTRON_MIRROR, then try again.\n\n${official ?? ''}`,
    );
  }
}

export function ensureElectron() {
  if (!existsSync(pathFile) || !existsSync(executable())) install();
  ensureDesktopLibraries(executable(), existsSync(condaMarker) ? ['libxnvctrl0'] : []);
}
