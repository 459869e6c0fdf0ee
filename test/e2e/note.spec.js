import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { NEWS } from '../support/day-of-news';
import { button, notice, openInbox, test } from './app';

const WORDS = {
  en: {
    firstDraft: 'first draft',
    added: 'Added 1 event',
    quoted: 'Quoted in the morning note',
    summary: 'Summary',
    view: 'Your view',
    headline: 'Headline',
    preview: 'Preview',
    sent: /Sent \d/,
    copied: 'Copied the note',
    typed: ['Rates matter most today.', 'We would buy.', 'A second line.', 'Too early to tell.', ' (our pick)'],
    label: 'View: ',
  },
  zh: {
    firstDraft: '初稿',
    added: '已将 1 个事件加入晨报',
    quoted: '已引用到晨报',
    summary: '核心观点',
    view: '点评',
    headline: '条目标题',
    preview: '预览',
    sent: /\d 已发/,
    copied: '已复制晨报',
    typed: ['今天利率最重要。', '建议买入。', '第二行。', '仍需观察。', '（首选）'],
    label: '点评：',
  },
};

const clipboardOf = ({ app }) =>
  app.evaluate(({ clipboard }) => ({ text: clipboard.readText(), html: clipboard.readHTML() }));

for (const [language, words] of Object.entries(WORDS)) {
  test.describe(language, () => {
    test.use({ extras: { launch: () => ({ args: [`--lang=${language === 'zh' ? 'zh-CN' : 'en-US'}`] }) } });

    test('a day of news becomes a sent note by keyboard alone', async ({ tagwire }) => {
      const news = NEWS[language];
      await tagwire.add('day.jsonl', news.day);
      let { page } = tagwire;
      const keys = async (...pressed) => {
        for (const key of pressed) await page.keyboard.press(key);
      };
      async function choose(opener, text) {
        await keys(opener);
        await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
        await page.keyboard.type(text);
        await keys('Enter');
      }
      const field = (name) => page.getByRole('textbox', { name, exact: true });
      const heading = () => page.getByRole('article').getByRole('heading');

      // The newest event is added by its key, and the next by quoting one of its sentences.
      await keys('Control+2');
      await expect(heading()).toHaveText(news.deal.title);
      await keys('m');
      await expect(notice(page)).toContainText(words.added);
      await keys('j');
      await expect(heading()).toHaveText(news.rates.title);
      await choose('q', news.quote.slice(0, 8));
      await expect(notice(page)).toContainText(words.quoted);

      await keys('Control+3');
      await expect(field(words.summary)).toBeFocused();
      await choose('Control+k', words.firstDraft);
      await expect(field(words.view)).toHaveCount(news.events);
      await expect(field(words.summary)).toBeFocused();
      const [summary, view, secondLine, otherView, ending] = words.typed;
      await page.keyboard.type(summary);
      await keys('Control+ArrowDown');
      await page.keyboard.type(`${view}\n${secondLine}`);
      await keys('Control+ArrowDown');
      await page.keyboard.type(otherView);
      await keys('Alt+ArrowUp');
      await expect(field(words.headline).first()).toHaveValue(news.rates.title);
      await expect(field(words.view).first()).toBeFocused();
      await keys('Control+ArrowUp', 'Tab', 'End');
      await page.keyboard.type(ending);
      await expect(page.getByRole('region', { name: words.preview }).locator('.sheet')).toContainText(
        `1. ${news.rates.title}${ending}`,
      );
      await keys('Escape', 'z');
      await expect(field(words.headline).first()).toHaveValue(news.rates.title);
      await keys('Shift+Z');
      await expect(field(words.headline).first()).toHaveValue(news.rates.title + ending);
      await tagwire.checkAccess();

      // All that was typed outlasts a kill.
      process.kill(await tagwire.app.evaluate(() => process.pid), 'SIGKILL');
      await tagwire.restart();
      ({ page } = tagwire);
      await expect(page.getByRole('navigation')).toBeVisible();
      await keys('Control+3');
      await expect(field(words.summary)).toHaveValue(summary);

      await keys('Control+Enter');
      await expect(page.getByRole('radio').first()).toBeFocused();
      await keys('ArrowDown', 'ArrowDown', 'Enter');
      await expect(notice(page)).toContainText(words.copied);
      await expect(page.getByRole('heading', { name: words.sent })).toBeVisible();
      const { text, html } = await clipboardOf(tagwire);
      const parts = [summary, `1. ${news.rates.title}${ending}`, `“${news.quote}”`, words.label + otherView];
      const places = [...parts, `2. ${news.deal.title}`, news.figure, `${view}\n${secondLine}`].map((part) =>
        text.indexOf(part),
      );
      expect([places[0] > 0, places]).toEqual([true, places.toSorted((a, b) => a - b)]);
      expect(html).toContain(`${view}<br>${secondLine}`);

      await tagwire.willSave('note.eml');
      await keys('Control+Enter');
      await expect(page.getByRole('radio').nth(2)).toBeFocused();
      await keys('ArrowDown', 'ArrowDown', 'Enter');
      await expect(notice(page)).toContainText('note.eml');
      expect(readFileSync(tagwire.path('note.eml'), 'utf8')).toContain('X-Unsent: 1');

      await keys('Control+2');
      await expect(page.getByRole('option').filter({ hasText: words.sent })).toHaveCount(news.events);
    });
  });
}

test('a selected passage is kept, or copied with its source', async ({ tagwire }) => {
  const { page } = tagwire;
  const { deal, figure } = NEWS.en;
  await tagwire.add('day.jsonl', [deal]);
  await openInbox(page);
  const select = () =>
    page.locator('.body[data-text]').evaluate(({ firstChild }, text) => {
      const start = firstChild.nodeValue.indexOf(text);
      getSelection().setBaseAndExtent(firstChild, start, firstChild, start + text.length);
    }, figure);

  await select();
  await button(page, 'Keep').click();
  await expect(page.getByRole('list', { name: 'Highlights' })).toHaveText(figure);
  expect(await page.evaluate(() => [...CSS.highlights.get('kept')].map(String))).toEqual([figure]);
  await select();
  await page.keyboard.press('c');
  await expect(notice(page)).toContainText('Copied with its source');
  expect((await clipboardOf(tagwire)).text).toMatch(
    new RegExp(`^“${figure}”\n— Wire, ${deal.title}, .* UTC.*\n${deal.url}$`),
  );
  await page.keyboard.press('z');
  await expect(page.getByRole('list', { name: 'Highlights' })).toHaveCount(0);
});

test('saving a report under another’s name asks first', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.call('saveReport', { name: 'Daily', query: 'oil' });
  const queries = async () => (await tagwire.call('savedReports')).map(({ setup }) => setup.query);
  await button(page, 'Reports').click();
  await button(page, 'Save set-up').click();
  await page.keyboard.type('Daily\n');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('oil');
  expect(await queries()).toEqual(['oil']);
  await page.getByRole('checkbox', { name: /Yes, replace/ }).check();
  await button(page, 'Replace').click();
  await expect.poll(queries).toEqual(['']);
});

test('with two rows selected, Export writes those two', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('day.jsonl', NEWS.en.day);
  await openInbox(page);
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(NEWS.en.deal.title);
  for (const key of 'xjx') await page.keyboard.press(key);
  await tagwire.willSave('two.jsonl');
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'JSON Lines', exact: true }).click();
  await expect(notice(page)).toContainText('Exported 2 articles');
  const lines = readFileSync(tagwire.path('two.jsonl'), 'utf8').trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).title)).toEqual([NEWS.en.deal.title, NEWS.en.rates.title]);
});

test('Chinese punctuation keeps its own font and width in an English note’s preview', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('news.jsonl', [{ title: '北湾港停航', body: '港务局称，大雾将持续“整整三天”以上。' }]);
  await button(page.getByRole('navigation'), 'Note').click();
  await button(page, 'Write a first draft').click();
  const mark = page.locator('.note-paper .mark').first();
  await expect(mark).toHaveCSS('font-variant-east-asian', 'normal');
  await expect(mark).toHaveCSS('font-family', /^"PingFang SC"/);
});
