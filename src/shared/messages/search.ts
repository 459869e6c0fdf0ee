export const search = {
  companyClash: '“{{name}}” shares a name or a ticker with {{other}}. Is it the same company?',
  companyClashOptions: '{{question}} Add --merge if it is, or --separate if it is not.',
  phraseLacksName: 'The phrase must have “{{name}}” in it.',
  companyExists: 'There is already a company “{{name}}” on the watchlist.',
} as const;
