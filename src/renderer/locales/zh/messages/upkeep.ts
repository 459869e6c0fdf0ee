export const upkeep = {
  restoreBackup: '可以恢复最近一次（{{when}}）的备份。',
  noBackup: '这个资料库没有备份。',
  unknownBackup: '没有名为“{{name}}”的备份。',
  backupDamaged: '无法恢复备份 {{name}}（{{cause}}）。未作任何更改，请尝试更早的备份。',
};
