import type { Command } from 'commander';
import { Problem } from '../../shared/problem';
import { addValue, wholeNumber } from './options';
import type { Run } from './session';
import type { Session } from './session';
import { counted } from './text';

export function addTeachingCommands(program: Command, run: Run): void {
  /** A subcommand whose arguments are all text. */
  const add = (
    parent: Command,
    usage: string,
    description: string,
    work: (session: Session, ...args: string[]) => Promise<void>,
  ) => {
    const command: Command = parent.command(usage).description(description);
    return command.action(() => run(command, (session) => work(session, ...command.args)));
  };

  const tags = program.command('tags').description('the library’s tags');
  add(tags, 'list', 'list them, with their numbers of stories', async ({ api, print }) => {
    const stories = new Map((await api.tallies({})).tags);
    for (const tag of await api.tags({}))
      print(
        { ...tag, stories: stories.get(tag.name) ?? 0 },
        () => `${String(stories.get(tag.name) ?? 0).padStart(8)}  ${tag.name}`,
      );
  });
  add(
    tags,
    'rename <tag> <name>',
    'rename a tag, also in models, rules and saved views',
    async ({ api }, tag, rename) => {
      // This fails for a tag that is not there, which saving would create.
      await api.tagUse({ tag });
      await api.saveTag({ tag, rename });
    },
  );
  add(tags, 'merge <tag> <into>', 'make one tag part of another', ({ api }, tag, into) => api.mergeTags({ tag, into }));

  const rules = program.command('rules').description('queries that suggest a tag');
  add(rules, 'list', 'list them', async ({ api, print }) => {
    for (const rule of await api.rules({}))
      print(rule, () => `${String(rule.id).padStart(3)}  ${rule.tag}  ${rule.query}`);
  });
  add(rules, 'add <tag> <query>', 'suggest the tag wherever the query matches', ({ api }, tag, query) =>
    api.saveRule({ tag, query }),
  );
  add(rules, 'remove <number>', 'remove a rule', ({ api }, id) => api.deleteRule({ id: wholeNumber(id) }));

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
