import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

export const DATA_FOLDER = resolve(process.env.TAGWIRE_DATA || envPaths('Tagwire', { suffix: '' }).data);

export const OWN_LIBRARY = join(DATA_FOLDER, 'library');

export const LOG_FILE = join(DATA_FOLDER, 'logs', 'tagwire.log');

export const PASSWORD_FILE = join(DATA_FOLDER, 'passwords', 'passwords.json');
