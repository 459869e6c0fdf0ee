// A model may hold something of each training article. A colleague gets its shared form, which does without that.
import { pickKeys, unprefixed, type Arrays } from '../nn/training/arrays';

/** Arrays that the shared form drops, and arrays that it puts in place of those of the same name. */
export const PRIVATE = 'private/';
export const SHARED = 'shared/';

export const sharedArrays = (arrays: Arrays): Arrays => ({
  ...pickKeys(arrays, (name) => !name.startsWith(PRIVATE) && !name.startsWith(SHARED)),
  ...unprefixed(SHARED, arrays),
});
