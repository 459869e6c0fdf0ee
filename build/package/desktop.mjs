// Has electron-builder put the window's code into Electron, and make the installers for Windows and macOS.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Arch, Platform, build } from 'electron-builder';
import { build as bundle } from 'vite';
import { root } from '../setup/shell.mjs';

const EXECUTABLE = 'tagwire-desktop';

/**
 * @param {import('./target.mjs').Target & { electron: string }} target
 * @param {object} job
 * @param {{ productName: string, main: string }} job.manifest
 * @param {string} job.appId
 * @param {string} job.stage
 * @param {string} job.dist
 * @param {boolean} job.unpacked
 * @param {(resources: string) => void} job.addRuntime
 * @returns {Promise<string>} the app's folder
 */
export async function buildDesktop(
  { platform, arch, electron },
  { manifest, appId, stage, dist, unpacked, addRuntime },
) {
  const { main, productName } = manifest;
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

  let appFolder = '';
  /** @param {import('electron-builder').AfterPackContext} context */
  function afterPack({ appOutDir, packager }) {
    appFolder = appOutDir;
    const resources = packager.getResourcesDir(appOutDir);
    addRuntime(resources);
    writeFileSync(
      join(resources, 'runtime', 'desktop-path.txt'),
      platform === 'darwin' ? `../../MacOS/${productName}` : `../../${EXECUTABLE}${platform === 'win32' ? '.exe' : ''}`,
    );
    rmSync(join(resources, 'default_app.asar'), { force: true });
  }

  await build({
    targets: Platform.fromString(platform).createTarget(
      unpacked || platform === 'linux' ? 'dir' : null,
      arch === 'arm64' ? Arch.arm64 : Arch.x64,
    ),
    publish: 'never',
    config: {
      appId,
      directories: { app: stage, output: dist, buildResources: join(root, 'build') },
      electronDist: electron,
      electronVersion: readFileSync(join(electron, 'version'), 'utf8').trim().replace(/^v/, ''),
      electronLanguages: ['en-US', 'en', 'zh-CN', 'zh_CN'],
      // This answer says that there are no packages to install.
      beforeBuild: () => false,
      afterPack,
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
  return appFolder;
}
