import { Option, type Command } from 'commander';
import { DESKS, topicsOfDesk, type Desk } from '../../shared/desks';
import { RULE_MARKS, type Tag } from '../../shared/triage';
import { wholeNumber } from './options';
import type { Run } from './session';
import { textCommands, withQuery } from './text-command';

export function addTeachingCommands(program: Command, run: Run): void {
  const add = textCommands(run);
  const tags = program.command('tags').description('the library’s tags');
  add(tags, 'list', 'list them, with their numbers of stories', async ({ api, print }) => {
    const stories = new Map((await api.tallies({})).tags);
    for (const tag of await api.tags({}))
      print(
        { ...tag, stories: stories.get(tag.name) ?? 0 },
        () => `${String(stories.get(tag.name) ?? 0).padStart(8)}  ${tag.name}`,
      );
  });
  const adding: Command = add(tags, 'add <name>', 'make a tag that needs no example, or change one', ({ api }, tag) =>
    api.saveTag({ tag, ...adding.opts<Partial<Tag>>() }),
  )
    .option('--description <text>', 'a few words that its stories use')
    .option('--group <name>', 'the heading that it is listed under')
    .option('--must-match <query>', 'suggest it only where this matches')
    .option('--must-not-match <query>', 'never suggest it where this matches');
  const starting: Command = add(
    tags,
    'starter <desk>',
    `add the tags of a desk: ${Object.keys(DESKS).join(', ')}`,
    async ({ api, print }, desk) => {
      if (!Object.hasOwn(DESKS, desk)) starting.error(`error: choose a desk from ${Object.keys(DESKS).join(', ')}`);
      const added = await api.addTags({
        tags: topicsOfDesk(desk as Desk, starting.opts<{ language: 'en' | 'zh' }>().language),
      });
      print({ added }, () => `Added ${added.join(', ') || 'no new tag'}.`);
    },
  ).addOption(new Option('--language <language>', 'of their names').choices(['en', 'zh']).default('en'));
  add(tags, 'delete <tag>', 'delete a tag, with its decisions and its rules', async ({ api, print }, tag) => {
    const { queries } = await api.tagUse({ tag });
    await api.deleteTag({ tag });
    print({ queries }, () =>
      [`Deleted ${tag}.`, ...queries.map(({ kind, name }) => `The ${kind} “${name}” still names it.`)].join('\n'),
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

  const rules = program.command('rules').description('queries that suggest a tag, or mute, archive or star');
  add(rules, 'list', 'list them', async ({ api, print }) => {
    for (const rule of await api.rules({}))
      print(rule, () => `${String(rule.id).padStart(3)}  ${rule.tag ?? `(${rule.mark})`}  ${rule.query}`);
  });
  withQuery(
    add(rules, 'add <tag>', 'suggest the tag wherever the query matches', ({ api }, tag, query) =>
      api.saveRule({ tag, query }),
    ),
    '<query...>',
  );
  for (const mark of RULE_MARKS)
    withQuery(
      add(rules, mark, `${mark} the stories that match`, ({ api }, query) => api.saveRule({ mark, query })),
      '<query...>',
    );
  add(rules, 'remove <number>', 'remove a rule', ({ api }, id) => api.deleteRule({ id: wholeNumber(id) }));
}
