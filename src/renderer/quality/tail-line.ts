import { DEFAULT_TAIL_BELOW } from '../../shared/models';

const STORED_AS = 'tailBelow';

export const tailLine = () => Number(localStorage.getItem(STORED_AS) ?? DEFAULT_TAIL_BELOW);

export const saveTailLine = (below: number) => localStorage.setItem(STORED_AS, String(below));
