import type { notes as english } from '../en/notes';
import type { Translation } from './translation';

export const notes: Translation<typeof english> = {};
