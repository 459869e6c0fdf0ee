export const reports = {
  formatUnsupported: '{{file}} 的扩展名必须是 {{extensions}} 之一。',
  tooManyRows: 'Excel 最多容纳 {{limit}} 行。请缩小搜索范围，或导出为 CSV。',
  briefingTooLong: '简报最多容纳 {{limit}} 条新闻。请缩小搜索范围或时间段，或改为导出数据。',
  pdfFailed: '无法生成 PDF：{{cause}}',
  unknownReport: '没有名为“{{name}}”的已存报告。',
  noLastReport: '这份报告还没有写入过任何新闻，因此无法重新导出。',
};
