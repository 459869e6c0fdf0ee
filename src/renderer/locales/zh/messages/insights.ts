export const insights = {
  oneEventAlready: '这些文章已属于同一事件。',
  splitOneEvent: '这些文章属于不同事件，请逐个拆分。',
  nothingToSplit: '这样会使事件变空。请只选出不属于该事件的快讯。',
};
