const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();

function dayOf(deal, rates, others, rest) {
  const day = [deal, rates, ...others].map((article, i) => ({
    source: 'Wire',
    published: hoursAgo(i + 1),
    ...article,
  }));
  const copy = { ...day[2], source: 'Other wire', published: hoursAgo(2.9) };
  return { deal: day[0], rates: day[1], copy, day: [...day, copy], events: day.length, ...rest };
}

/** A small day of made-up news, newest first. `copy` repeats the third, and `quote` and `figure` are parts of the first two. */
export const NEWS = {
  en: dayOf(
    {
      title: 'Quillmere to buy Harrowfen',
      body: 'Quillmere Corp. agreed to buy Harrowfen for 40 million dollars in cash, U.S. Treasury filings showed. The weather was fine.',
      url: 'https://wire.example/deal',
    },
    {
      title: 'Central bank holds rates',
      body: 'The central bank kept its main rate at 3.25 percent on Monday. Patience is a policy too, the governor said.',
    },
    [
      { title: 'Copper stocks fall again', body: 'Warehouses held 91,400 tonnes of copper, down 6 percent in a week.' },
      { title: 'Port strike ends', body: 'Dockers went back to work after 12 days, with 48 ships still waiting.' },
    ],
    { quote: 'Patience is a policy too, the governor said.', figure: '40 million dollars in cash' },
  ),
  zh: dayOf(
    {
      title: '霁禾科技拟收购澜川电子',
      body: '财联社8月18日电，霁禾科技(600111.SH)公告，拟以4.2亿元现金收购澜川电子全部股权。今天天气不错。',
      url: 'https://wire.example/deal',
    },
    { title: '央行维持利率不变', body: '央行周一将政策利率维持在3.25%。行长表示，耐心也是一种政策。' },
    [
      { title: '铜库存再度下降', body: '交易所仓库现有铜91400吨，一周内减少6%，为三年来最低水平。' },
      { body: '财联社8月18日电，港口罢工在12天后结束。目前仍有48艘船等待卸货。' },
    ],
    { quote: '行长表示，耐心也是一种政策。', figure: '4.2亿元现金' },
  ),
};
