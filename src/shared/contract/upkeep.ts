import { z } from 'zod';
import type { Backup } from '../upkeep';
import { takes } from './declare';

const days = z.int().min(1).max(36_500);

/** These work even when the library cannot be opened. */
export const rescueCalls = {
  /** Newest first. */
  backups: takes({}).gives<Backup[]>(),
  restoreBackup: takes({ name: z.string().optional() }).gives<Backup>(),
};

export const upkeepCalls = {
  /** Reads the whole library and its models' files, and fails if any is damaged. */
  checkLibrary: takes({}).gives<void>(),
  backUp: takes({}).gives<Backup>(),
  /** Makes the day's backup and applies the retention rule, if they are due. */
  keepUp: takes({}).gives<void>(),
  retention: takes({}).gives<{ days: number | null }>(),
  /** How many articles a rule would remove now. */
  countExpired: takes({ days }).gives<number>(),
  setRetention: takes({ days: days.nullable() }).gives<{ removed: number }>(),
};
