export const upkeep = {
  restoreBackup: '可以恢复最近一次（{{when}}）的备份。',
  noBackup: '这个资料库没有备份。',
  unknownBackup: '没有名为“{{name}}”的备份。',
  backupDamaged: '无法恢复备份 {{name}}（{{cause}}）。未作任何更改，请尝试更早的备份。',
  importRunning: '导入仍在进行，因此没有备份。请在导入结束后重试。',
  modelFilesDamaged:
    '文章和标签完好，但以下模型文件缺失或已损坏：{{files}}。请放回它们的副本，或改用其他模型并删除 {{models}}。',
};
