export const search = {
  companyClash: '“{{name}}” is already an alias or a ticker of {{other}}. Is it the same company?',
  companyClashOptions: '{{question}} Add --merge if it is, or --separate if it is not.',
  phraseLacksName: 'The phrase must have “{{name}}” in it.',
  companyExists: 'There is already a company “{{name}}” on the watchlist.',
} as const;
