// Packages the app for the system that it runs on, into dist. With --unpacked it stops before the installers.
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'electron-builder';
import { build as bundle } from 'vite';
import { inModules, root, say } from '../setup/shell.mjs';
import { thirdPartyLicences } from './licences.mjs';
import { buildLinuxPackages } from './linux.mjs';
import { gatherRuntime, writeLauncher } from './runtime.mjs';

const EXECUTABLE = 'tagwire-desktop';
const isMac = process.platform === 'darwin';
const isLinux = process.platform === 'linux';
const unpacked = process.argv.includes('--unpacked');
const dist = join(root, 'dist');
const stage = join(dist, 'stage');

const { name, productName, appId, version, description, license, type, main } = JSON.parse(
  readFileSync(join(root, 'package.json'), 'utf8'),
);
const manifest = { name, productName, version, description, license, type, main, author: productName };

let appFolder = '';

/** @param {import('electron-builder').AfterPackContext} context */
function addRuntime({ appOutDir, packager }) {
  say('adding Node, the service and the licences');
  appFolder = appOutDir;
  const resources = packager.getResourcesDir(appOutDir);
  const desktopPath = isMac ? `../../MacOS/${productName}` : `../../${EXECUTABLE}${isLinux ? '' : '.exe'}`;
  gatherRuntime(join(resources, 'runtime'), manifest, desktopPath);
  writeLauncher(dirname(resources));
  rmSync(join(resources, 'default_app.asar'), { force: true });
  cpSync(join(root, 'LICENSE'), join(resources, 'LICENSE.txt'));
  writeFileSync(join(resources, 'THIRD-PARTY-LICENCES.txt'), thirdPartyLicences());
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(stage, { recursive: true });
// Electron's process gets its few packages bundled in, so the archive needs no node_modules.
await bundle({
  configFile: false,
  logLevel: 'error',
  ssr: { noExternal: true },
  build: { ssr: join(root, main), outDir: join(stage, dirname(main)), rollupOptions: { external: ['electron'] } },
});
for (const part of ['preload', 'renderer'])
  cpSync(join(root, 'out', part), join(stage, 'out', part), { recursive: true });
writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest));

await build({
  dir: unpacked || isLinux,
  publish: 'never',
  config: {
    appId,
    directories: { app: stage, output: dist, buildResources: join(root, 'build') },
    electronDist: inModules('electron', 'dist'),
    electronVersion: readFileSync(inModules('electron', 'dist', 'version'), 'utf8')
      .trim()
      .replace(/^v/, ''),
    electronLanguages: ['en-US', 'en', 'zh-CN', 'zh_CN'],
    // This answer says that there are no packages to install.
    beforeBuild: () => false,
    afterPack: addRuntime,
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      enableEmbeddedAsarIntegrityValidation: true,
      onlyLoadAppFromAsar: true,
      grantFileProtocolExtraPrivileges: false,
      resetAdHocDarwinSignature: true,
    },
    linux: { executableName: EXECUTABLE },
    win: { executableName: EXECUTABLE, target: ['nsis', 'zip'] },
    nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
    mac: { category: 'public.app-category.finance', target: ['dmg'] },
  },
});
rmSync(stage, { recursive: true });

if (isLinux) {
  renameSync(appFolder, join(dist, productName));
  if (!unpacked) buildLinuxPackages(join(dist, productName), manifest);
}
say(`the app is in ${dist}`);
