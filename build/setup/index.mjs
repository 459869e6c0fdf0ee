// Plain JavaScript with no imports from npm, because it runs on a fresh clone.
import { ensureBundle } from './bundle.mjs';
import { ensureElectron } from './electron.mjs';
import { addPackages, hasNativeBackend, isInstalledCopy } from './installed.mjs';
import { ensurePackages } from './packages.mjs';
import { SetupError, say } from './shell.mjs';
import { ensureSqliteDuring } from './sqlite.mjs';
import { ensureTensorFlow } from './tensorflow.mjs';

function ensureNodeVersion() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new SetupError(`Tagwire needs Node 20.19 or later, and this is ${process.version}.`);
  }
}

const retry = process.argv.includes('--retry');

function setUpInstalledCopy() {
  addPackages();
  if (!hasNativeBackend()) ensureTensorFlow({ retry });
  ensureElectron();
}

function setUpClone() {
  ensurePackages();
  return ensureSqliteDuring(() => {
    ensureTensorFlow({ retry });
    // Before Electron, so that the command line works even where the window cannot.
    ensureBundle();
    ensureElectron();
  });
}

try {
  ensureNodeVersion();
  if (isInstalledCopy) setUpInstalledCopy();
  else await setUpClone();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
