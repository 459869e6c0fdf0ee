/** `replaced` is what a restore took the place of. */
export const BACKUP_REASONS = ['daily', 'upgrade', 'manual', 'replaced'] as const;

export interface Backup {
  name: string;
  reason: (typeof BACKUP_REASONS)[number];
  createdAt: string;
  bytes: number;
}
