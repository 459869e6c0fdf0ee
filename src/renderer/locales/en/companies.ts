export const companies = {
  watchlist: {
    hint: 'The companies that you cover are highlighted, and can be filtered and sorted first. Import a sheet with name, aliases and ticker columns.',
    add: 'Add a company',
    aliases: 'Other names',
    tickers: 'Tickers',
    listHint: 'In any language, parted by commas.',
    tickerHint: 'One that is also a word, such as ON, counts only as $ON, (ON) or NASDAQ: ON.',
    imported_one: 'Read {{count, number}} company.',
    imported_other: 'Read {{count, number}} companies.',
  },
};
