import { join } from 'node:path';
import envPaths from 'env-paths';

export const DATA_FOLDER = envPaths('Tagwire', { suffix: '' }).data;

export const OWN_LIBRARY = join(DATA_FOLDER, 'library');
