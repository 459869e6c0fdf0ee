import { Option, type Command } from 'commander';
import type { ClashAnswer } from '../../shared/companies';
import { Problem, messageOf } from '../../shared/problem';
import { addValue, wholeNumber } from './options';
import type { Run } from './session';
import { counted, printable } from './text';
import { textCommands, withQuery } from './text-command';

const withClashOptions = (command: Command) =>
  command
    .addOption(
      new Option('--merge', 'a company that shares a name or a ticker with another is that one').conflicts('separate'),
    )
    .option('--separate', 'it is a company of its own');

function clashAnswerOf(command: Command): ClashAnswer | undefined {
  const { merge, separate } = command.opts();
  return merge ? 'merge' : separate ? 'separate' : undefined;
}

const askWithOptions = (clash: Error) => new Problem('companyClashOptions', { question: clash.message });

const countLine = (count: number | string, cells: string[]) => `${String(count).padStart(7)}  ${cells.join('  ')}`;

export function addCompanyCommands(program: Command, run: Run): void {
  const add = textCommands(run);
  const companies = program.command('companies').description('the watchlist');
  add(companies, 'list', 'list it', async ({ api, print }) => {
    for (const company of await api.companies({}))
      print(company, () => [company.name, ...company.aliases, ...company.tickers].join('  '));
  });

  const adding: Command = add(companies, 'add <name>', 'add a company, or more names for one', ({ api }, name) => {
    const { alias = [], ticker = [] } = adding.opts<Partial<Record<'alias' | 'ticker', string[]>>>();
    return api
      .saveCompany({ name, aliases: alias, tickers: ticker, onClash: clashAnswerOf(adding) })
      .catch((error: Error) => {
        throw messageOf(error).code === 'companyClash' ? askWithOptions(error) : error;
      });
  })
    .option('--alias <name>', 'may repeat', addValue)
    .option('--ticker <ticker>', 'may repeat', addValue);
  withClashOptions(adding);

  const importing: Command = withClashOptions(
    add(companies, 'import <file>', 'add the companies in a CSV, XLSX or text file', async ({ api, print }, file) => {
      const result = await api.importCompanies({ file, onClash: clashAnswerOf(importing) });
      const stories = new Map((await api.tallies({})).companies);
      const rows = result.rows.map((row) => ({
        ...row,
        stories: row.listedAs ? (stories.get(row.listedAs) ?? 0) : null,
      }));
      const unmatched = rows.filter((row) => row.stories === 0).map(({ name }) => name);
      const imported = new Set(rows.map(({ listedAs }) => listedAs));
      const offered = (await api.offeredNames({})).filter(({ listedAs }) => imported.has(listedAs));
      print({ ...result, rows, unmatched, offered }, () =>
        [
          countLine('stories', ['company']),
          ...rows.map((row) =>
            countLine(row.stories ?? '–', [row.name, ...row.tickers, ...(row.stories === 0 ? ['(no match)'] : [])]),
          ),
          `Read ${counted(rows.length, 'name')}. No story matches ${unmatched.length.toLocaleString('en')} of them.`,
          ...offered.map(
            ({ listedAs, name, stories }) =>
              `“${name}” may be ${listedAs}. As its --alias, it would add ${stories.toLocaleString('en')} to its recent stories.`,
          ),
        ].join('\n'),
      );
      const held = rows.filter(({ clash }) => clash);
      for (const { name, clash } of held)
        console.error(
          printable(`Not added: ${askWithOptions(new Problem('companyClash', { name, other: clash! })).message}`),
        );
    }),
  );

  const discovering: Command = add(
    companies,
    'discover',
    'list companies that the news names and the watchlist lacks',
    async ({ api, print }, query) => {
      for (const company of (await api.discoverCompanies({ query })).slice(
        0,
        discovering.opts<{ limit?: number }>().limit,
      ))
        print(company, () => countLine(company.stories, [company.name, ...company.tickers]));
    },
  ).option('--limit <n>', 'at most this many', wholeNumber);
  withQuery(discovering, '[query...]');

  add(companies, 'remove <name>', 'take a company off it', async ({ api }, name) => {
    const company = (await api.companies({})).find((listed) => listed.name === name);
    if (!company) throw new Problem('unknownCompany', { name });
    await api.deleteCompany({ id: company.id });
  });
}
