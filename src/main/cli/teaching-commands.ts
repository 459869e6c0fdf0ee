import type { Command } from 'commander';
import { wholeNumber } from './options';
import type { Run } from './session';
import { textCommands } from './text-command';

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
}
