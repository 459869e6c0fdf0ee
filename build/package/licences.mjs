import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SYSTEM_32 } from '../official-node.mjs';
import { root } from '../setup/shell.mjs';
import { condaLibraries, packageFolders } from './runtime.mjs';

/** @typedef {import('./target.mjs').Target} Target */

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third_party)(?!.*\.(docx|rtf)$)/i;

/** @param {string} file */
const json = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** @param {string} folder */
const textsIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true })
        .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
        .map(({ name }) => readFileSync(join(folder, name), 'utf8'))
    : [];

/** @param {string} title @param {string[]} texts */
const section = (title, texts) => [`${'='.repeat(78)}\n${title}`, ...texts].join('\n\n');

/** @param {Target} target */
function nodeLicence({ node }) {
  const folder = dirname(node.file);
  const places = [
    join(folder, 'LICENSE'),
    join(folder, '..', 'LICENSE'),
    join(folder, '../share/doc/node/LICENSE'),
    join(folder, '../share/doc/nodejs/copyright'),
  ];
  const file = places.find((own) => existsSync(own));
  return section(`Node.js ${node.version} (MIT)`, [
    file ? readFileSync(file, 'utf8') : `https://github.com/nodejs/node/blob/${node.version}/LICENSE`,
  ]);
}

/** @param {Target} target */
function nativeLicences(target) {
  const deps = join(target.packages, 'node_modules', '@tensorflow', 'tfjs-node-gpu', 'deps');
  const records = join(deps, 'conda-meta');
  const shipped = new Set(existsSync(records) ? condaLibraries().map((file) => basename(file)) : []);
  /** @type {{ name: string, version: string, license: string, files: string[], extracted_package_dir?: string }[]} */
  const packages =
    shipped.size > 0
      ? readdirSync(records)
          .filter((name) => name.endsWith('.json'))
          .map((name) => json(join(records, name)))
      : [];
  return [
    ...(existsSync(deps) ? [section('TensorFlow (Apache-2.0)', textsIn(deps))] : []),
    ...packages
      .filter(({ files }) => files.some((file) => shipped.has(basename(file))))
      .map(({ name, version, license, extracted_package_dir: folder = '' }) =>
        section(`${name} ${version} (${license})`, textsIn(join(folder, 'info', 'licenses'))),
      ),
  ];
}

/**
 * The packages beside the service, and those that are bundled into the window. Electron brings its own list.
 * @param {Target} target
 */
export function thirdPartyLicences(target) {
  const packages = packageFolders(target).map((path) => {
    const { name, version, license } = json(join(target.packages, path, 'package.json'));
    return section(
      `${name} ${version} (${license?.type ?? license ?? 'see its package'})`,
      textsIn(join(target.packages, path)),
    );
  });
  return [
    section('The bundled models', [readFileSync(join(root, 'resources/models/README.md'), 'utf8')]),
    nodeLicence(target),
    ...(target.visualC
      ? [
          section(
            'Microsoft Visual C++ runtime (Microsoft’s terms for its redistributable)',
            target.visualC === SYSTEM_32 ? [] : textsIn(target.visualC),
          ),
        ]
      : []),
    ...nativeLicences(target),
    ...packages,
    section('Bundled into the window', [readFileSync(join(root, 'out/renderer/licences.md'), 'utf8')]),
  ].join('\n\n');
}
