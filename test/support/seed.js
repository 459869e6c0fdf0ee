/** No score may hang on a lucky seed. TAGWIRE_TEST_SEED tries another. */
export const SEED = Number(process.env.TAGWIRE_TEST_SEED ?? 1);
