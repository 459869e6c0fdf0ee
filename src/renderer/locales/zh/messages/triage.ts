export const triage = {
  unknownTag: '没有标签“{{tag}}”。',
  tagExists: '已有标签“{{tag}}”，请改用合并。',
  unknownCompany: '“{{name}}”不在关注列表中。',
  cannotUndo: '相关文章或标签此后已有变动，无法撤销。',
  taggingPaused: '更改已生效，随后的打标已暂停。',
  taggingElsewhere: '另一个 Tagwire 正在为此资料库打标，但已没有进展。请让它继续，或将其结束。',
  emptyRule: '规则需要有查找的内容。这个查询会匹配所有文章。',
  notAllTagged: '部分文章仍在等待打标。{{cause}}',
  articlesSetAside: '有 {{count}} 篇文章连续三次打标失败，已暂时搁置。它们仍可阅读和搜索，原因见日志。',
};
