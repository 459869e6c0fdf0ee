export const upkeep = {
  restoreBackup: 'Its last backup, of {{when}}, can be restored.',
  noBackup: 'The library has no backup.',
  unknownBackup: 'There is no backup “{{name}}”.',
  backupDamaged: 'The backup {{name}} cannot be restored ({{cause}}). Nothing was changed. Try an earlier one.',
  importRunning: 'No backup was made, because an import is still running. Try again when it has ended.',
  modelFilesDamaged:
    'The articles and tags are sound, but these model files are missing or damaged: {{files}}. Put back copies of them, or use another model and delete {{models}}.',
} as const;
