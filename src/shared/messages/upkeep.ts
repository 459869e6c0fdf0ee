export const upkeep = {
  restoreBackup: 'Its last backup, of {{when}}, can be restored.',
  noBackup: 'The library has no backup.',
  unknownBackup: 'There is no backup “{{name}}”.',
  backupDamaged: 'The backup {{name}} cannot be restored ({{cause}}). Nothing was changed. Try an earlier one.',
} as const;
