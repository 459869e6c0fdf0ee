// An oxlint rule that holds imports to layers.mjs. A config file could not read that table, since on Node 20 it must be JSON.
import { dirname, join, relative, resolve, sep } from 'node:path';
import { LAYERS, PACKAGES } from './layers.mjs';

/** @typedef {{ value?: unknown }} Source */

/**
 * @param {string} path
 * @param {string} part
 */
const isIn = (path, part) => `${path}/`.startsWith(`${part}/`);

/** @param {string[]} parts */
const listed = (parts) => parts.map((part) => `src/${part}`).join(', ');

/**
 * @param {string} src
 * @param {string} file
 * @param {string} name what the file imports
 * @returns {string | undefined} why it may not
 */
function objection(src, file, name) {
  /** @param {string} path */
  const inSrc = (path) =>
    relative(src, path)
      .replaceAll(sep, '/')
      .replace(/\.[jt]sx?$/, '');
  const layer = Object.keys(LAYERS).find((part) => isIn(inSrc(file), part));
  if (!layer) return 'This file is in no layer. Add its folder to build/lint/layers.mjs.';

  if (!name.startsWith('.')) {
    const onlyIn = PACKAGES.find(({ names }) => names.test(name))?.onlyIn;
    return !onlyIn || onlyIn.some((part) => isIn(layer, part))
      ? undefined
      : `Only ${listed(onlyIn)} may import ${name}.`;
  }
  const target = inSrc(resolve(dirname(file), name));
  const others = ['shared', ...(LAYERS[layer] ?? [])];
  // What lies outside src, such as package.json, is in no layer.
  if (['..', layer, ...others].some((part) => isIn(target, part) || part === `${target}/index`)) return undefined;
  return `src/${layer} may not import src/${target}, only ${listed(others)}. See build/lint/layers.mjs.`;
}

const layers = {
  /** @param {{ filename: string, report: (problem: { node: Source, message: string }) => void }} context */
  create(context) {
    const src = join(import.meta.dirname, '../../src');
    /** @param {{ source?: Source | null }} statement */
    function check({ source }) {
      if (typeof source?.value !== 'string') return;
      const message = objection(src, context.filename, source.value);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: 'tagwire' }, rules: { layers } };
