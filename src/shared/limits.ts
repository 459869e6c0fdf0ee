/** Each is above what people really bring. docs/files.md lists them. */
export const LIMITS = {
  /** CSV and JSON Lines, which are read as a stream. */
  streamedMegabytes: 4000,
  /** Any other file, also after unzipping. */
  wholeMegabytes: 400,
  /** Gzip may pass `wholeMegabytes` only up to this many times its own size. */
  expansion: 100,
  responseMegabytes: 50,
  encoderMegabytes: 1500,
  articleCharacters: 20_000_000,
  rowCharacters: 100_000_000,
  /** As in Excel. */
  columns: 16_384,
  nesting: 2000,
  filesInFolder: 100_000,
} as const;

export const MEGABYTE = 2 ** 20;
