// The archive and the .deb, made with the system's own tools, which need no download.
import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { inModules, isOnPath, root, run, say } from '../setup/shell.mjs';

const NEEDS = ['libgtk-3-0 | libgtk-3-0t64', 'libnss3', 'libasound2 | libasound2t64', 'libgbm1'];

const DESKTOP_ENTRY = `[Desktop Entry]
Type=Application
Name=Tagwire
Comment=Your news, under your own tags
Comment[zh_CN]=用你自己的标签整理新闻
Exec=/opt/Tagwire/tagwire-desktop
Icon=tagwire
Categories=Office;Finance;
StartupWMClass=Tagwire
`;

/** @typedef {{ version: string, description: string }} Manifest */

/** @param {string} app @param {string} file @param {Manifest} manifest */
function buildDeb(app, file, { version, description }) {
  const tree = join(dirname(app), 'deb');
  /** @param {string} path */
  const place = (path) => (mkdirSync(dirname(join(tree, path)), { recursive: true }), join(tree, path));
  const control = {
    Package: 'tagwire',
    Version: version,
    Architecture: run('dpkg', ['--print-architecture']).trim(),
    Maintainer: 'The Tagwire project',
    'Installed-Size': run('du', ['-sk', app]).split('\t')[0],
    Section: 'misc',
    Priority: 'optional',
    Depends: [...NEEDS, ...(existsSync(inModules('electron', 'dist', 'from-conda-forge')) ? ['libxnvctrl0'] : [])].join(
      ', ',
    ),
    Recommends: 'fonts-noto-cjk, fonts-noto-color-emoji, libvulkan1',
    Description: description,
  };
  writeFileSync(
    place('DEBIAN/control'),
    Object.entries(control)
      .map(([key, value]) => `${key}: ${value}\n`)
      .join(''),
  );
  writeFileSync(place('usr/share/applications/tagwire.desktop'), DESKTOP_ENTRY);
  cpSync(join(root, 'build', 'icon.png'), place('usr/share/icons/hicolor/512x512/apps/tagwire.png'));
  symlinkSync('../../opt/Tagwire/tagwire', place('usr/bin/tagwire'));
  const installed = place('opt/Tagwire');
  renameSync(app, installed);
  try {
    // Chromium's sandbox needs this where users may not make namespaces.
    chmodSync(join(installed, 'chrome-sandbox'), 0o4755);
    run('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z4', '--build', tree, file]);
  } finally {
    chmodSync(join(installed, 'chrome-sandbox'), 0o755);
    renameSync(installed, app);
    rmSync(tree, { recursive: true });
  }
}

/** @param {string} app the unpacked app's folder @param {Manifest} manifest */
export function buildLinuxPackages(app, manifest) {
  const stem = join(dirname(app), `Tagwire-${manifest.version}-linux-${process.arch}`);
  say('making the archive');
  run('tar', ['--owner=0', '--group=0', '-I', 'gzip -4', '-cf', `${stem}.tar.gz`, '-C', dirname(app), basename(app)]);
  if (!isOnPath('dpkg-deb')) return say('dpkg-deb is missing, so there is no .deb');
  say('making the .deb');
  buildDeb(app, `${stem}.deb`, manifest);
}
