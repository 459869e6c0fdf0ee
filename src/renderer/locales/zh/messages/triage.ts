export const triage = {
  unknownTag: '没有标签“{{tag}}”。',
  tagExists: '已有标签“{{tag}}”，请改用合并。',
  unknownCompany: '“{{name}}”不在关注列表中。',
  cannotUndo: '相关文章或标签此后已有变动，无法撤销。',
  notAllTagged: '部分文章仍在等待打标。{{cause}}',
  articlesSetAside: '有 {{count}} 篇文章连续三次打标失败，已暂时搁置。它们仍可阅读和搜索，原因见日志。',
};
