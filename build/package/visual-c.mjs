// jieba, the keyring, Dawn and TensorFlow import Microsoft's Visual C++ runtime, which a new Windows lacks.
import { cpSync, existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '../setup/shell.mjs';

export const VISUAL_C = ['vcruntime140.dll', 'vcruntime140_1.dll', 'msvcp140.dll', 'msvcp140_atomic_wait.dll'];

/**
 * Puts it beside each native module that needs it. Node has Windows look there, and not beside node.exe.
 * @param {string} from
 * @param {string} modules
 */
export function addVisualC(from, modules) {
  const missing = VISUAL_C.find((name) => !existsSync(join(from, name)));
  if (missing) throw new SetupError(`${missing} is not in ${from}. Install Microsoft's Visual C++ Redistributable.`);
  for (const path of readdirSync(modules, { recursive: true, encoding: 'utf8' })) {
    const file = join(modules, path);
    if (!/\.(node|dll)$/.test(path) || !statSync(file).isFile()) continue;
    const bytes = readFileSync(file);
    if (VISUAL_C.some((name) => bytes.includes(name.replace(/^\w+/, (stem) => stem.toUpperCase()))))
      for (const name of VISUAL_C) cpSync(join(from, name), join(dirname(file), name));
  }
}
