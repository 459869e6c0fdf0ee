// Plain JavaScript with no imports from npm, because it runs on a fresh clone.
import { ensureBundle } from './bundle.mjs';
import { ensureElectron } from './electron.mjs';
import { addPackages, hasNativeBackend, isInstalledCopy } from './installed.mjs';
import { ensurePackages } from './packages.mjs';
import { SetupError, failureOf, say } from './shell.mjs';
import { ensureTensorFlow } from './tensorflow.mjs';

function ensureNodeVersion() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new SetupError(`Tagwire needs Node 20.19 or later, and this is ${process.version}.`);
  }
}

const failure = failureOf(() => {
  ensureNodeVersion();
  if (isInstalledCopy) addPackages();
  else ensurePackages();
  if (!isInstalledCopy || !hasNativeBackend()) ensureTensorFlow({ retry: process.argv.includes('--retry') });
  // Before Electron, so that the command line works even where the window cannot.
  if (!isInstalledCopy) ensureBundle();
  ensureElectron();
});

if (failure) {
  say(failure);
  process.exitCode = 1;
}
