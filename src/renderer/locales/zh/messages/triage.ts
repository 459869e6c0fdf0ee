export const triage = {
  unknownTag: '没有标签“{{tag}}”。',
  tagExists: '已有标签“{{tag}}”，请改用合并。',
  unknownCompany: '“{{name}}”不在关注列表中。',
  cannotUndo: '相关文章或标签此后已有变动，无法撤销。',
};
