// Plain JavaScript with no imports from npm, because it runs on a fresh clone.
import { ensureBundle } from './bundle.mjs';
import { ensureElectron } from './electron.mjs';
import { addPackages, hasNativeBackend, isInstalledCopy } from './installed.mjs';
import { ensurePackages } from './packages.mjs';
import { downloadEnvironment } from './proxy.mjs';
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
/** Leaves out the two large downloads. */
const commandLineOnly = process.argv.includes('--command-line');

function setUpInstalledCopy() {
  return ensureSqliteDuring(() => {
    if (commandLineOnly) return;
    addPackages();
    if (!hasNativeBackend()) ensureTensorFlow({ retry });
    ensureElectron();
  });
}

function setUpClone() {
  ensurePackages();
  return ensureSqliteDuring(() => {
    if (!commandLineOnly) ensureTensorFlow({ retry });
    // Before Electron, so that the command line works even where the window cannot.
    ensureBundle();
    if (!commandLineOnly) ensureElectron();
  });
}

try {
  ensureNodeVersion();
  Object.assign(process.env, downloadEnvironment(process.env));
  await (isInstalledCopy ? setUpInstalledCopy() : setUpClone());
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
}
