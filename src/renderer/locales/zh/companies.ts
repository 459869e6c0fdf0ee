import type { companies as english } from '../en/companies';
import type { Translation } from './translation';

export const companies: Translation<typeof english> = {
  watchlist: {
    hint: '你关注的公司会被高亮，并可筛选或优先排序。可导入含名称、别名和代码列的表格。',
    add: '添加公司',
    aliases: '别名',
    tickers: '代码',
    listHint: '任何语言均可，用逗号分隔。',
    tickerHint: '本身也是单词的代码（如 ON），只在写作 $ON、(ON) 或 NASDAQ: ON 时匹配。',
    imported_other: '已读取 {{count, number}} 家公司。',
  },
};
