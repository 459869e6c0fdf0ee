/** From a list whose words are parted by spaces or line breaks. */
export const setOf = (words: string) => new Set(words.split(/\s+/));
