import type { StoredArray } from './kind';

export const storedList = (values: StoredArray['values']): StoredArray => ({ shape: [values.length], values });
