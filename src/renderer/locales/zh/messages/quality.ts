export const quality = {
  tooFewToCheck: '最新新闻中尚未处理的“{{tag}}”建议太少，无法抽查。请添加更多样本，或等待更多新闻。',
};
