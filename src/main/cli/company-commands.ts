import type { Command } from 'commander';
import { Problem } from '../../shared/problem';
import { addValue } from './options';
import type { Run } from './session';
import { counted } from './text';
import { textCommands } from './text-command';

export function addCompanyCommands(program: Command, run: Run): void {
  const add = textCommands(run);
  const companies = program.command('companies').description('the watchlist');
  add(companies, 'list', 'list it', async ({ api, print }) => {
    for (const company of await api.companies({}))
      print(company, () => [company.name, ...company.aliases, ...company.tickers].join('  '));
  });
  const adding: Command = add(companies, 'add <name>', 'add a company, or more names for one', ({ api }, name) => {
    const { alias = [], ticker = [] } = adding.opts<Partial<Record<'alias' | 'ticker', string[]>>>();
    return api.saveCompany({ name, aliases: alias, tickers: ticker });
  })
    .option('--alias <name>', 'may repeat', addValue)
    .option('--ticker <ticker>', 'may repeat', addValue);
  add(companies, 'import <file>', 'add the companies in a CSV, XLSX or text file', async ({ api, print }, file) => {
    const result = await api.importCompanies({ file });
    print(result, () => `Read ${counted(result.companies, 'name')}.`);
  });
  add(companies, 'remove <name>', 'take a company off it', async ({ api }, name) => {
    const company = (await api.companies({})).find((listed) => listed.name === name);
    if (!company) throw new Problem('unknownCompany', { name });
    await api.deleteCompany({ id: company.id });
  });
}
