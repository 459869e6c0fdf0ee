// What a column's name says about it. Services name a field by one telling word and some others, as in `providerPublishTime`.
import { foldText } from '../../../shared/fold-text';
import type { Role } from '../../../shared/importing';

export type Field = Exclude<Role, 'flag' | 'ignore'>;

export interface NameGuess {
  field: Field;
  /** A `usual` name is trusted as it is. A `plain` one has only known words, and a `vague` one is little more than a hint. */
  trust: 'usual' | 'plain' | 'vague';
  /** Lower is better. */
  rank: number;
}

const words = (list: string) => list.split(/\s+/);

/** Whole names, best first. */
const USUAL: Partial<Record<Field, string[]>> = {
  id: words('id guid articleid newsid 编号 序号'),
  source: words('source 来源'),
  title: words('title headline 标题 新闻标题'),
  body: words('body text content 正文 内容 新闻内容 fulltext article story 全文'),
  summary: words('summary description 摘要'),
  url: words('url link 链接 网址'),
  published: words('published publishedat publisheddate pubdate datetime date timestamp 发布时间 发布日期 日期'),
  time: words('time 时间'),
  // Not "category": a publisher's categories are no decisions of the analyst's.
  tags: words('labels tags label tag 标签'),
  rejected: ['rejected'],
  undecided: ['undecided'],
  suggested: ['suggested'],
  descriptions: ['tagdescriptions'],
  confidence: ['confidence'],
  reviewed: words('reviewed 已审核'),
  starred: words('starred 星标 已加星标'),
  archived: words('archived 已归档'),
  note: ['analystnote'],
};

/** The words that tell a field, best first. In a name with several, the last one counts. */
const TELLING: Partial<Record<Field, string[]>> = {
  id: words('id uuid guid 编号'),
  source: words('source publisher provider publication outlet media src site domain quelle 来源 媒体 出处 机构'),
  title: words('title headline heading titel titre titulo título 标题 题目 报告名称 公告名称 新闻名称'),
  body: words('body selftext transcript inhalt 正文 全文 详情'),
  summary: words(
    'summary description abstract snippet teaser excerpt digest brief intro desc 摘要 简介 概要 导语 描述',
  ),
  url: words('url link uri href permalink 链接 网址'),
  published: words('published datetime date time timestamp ctime created day when datum fecha 日期 时间 发布日 公告日'),
  tags: words('label tag cat 标签'),
};
/** These tell a body only where no other word tells anything, unlike in `headline_text` or `content.pubDate`. */
const TEXT_WORDS = words('content text 内容 文本');
/** Alone, these may name a body. */
const ITEM_WORDS = words('article story news sentence tweet post document doc data 新闻 快讯 消息 资讯 文章 公告 原文');
const PUBLISHING_WORDS = words(
  'publish pub release released declare announcement ann issued posted 发布 发表 披露 刊登',
);
const CHANGE_WORDS = words('updated update modified edited 更新 修改');
/** Words that change nothing. */
const NEUTRAL = new Set([
  ...TEXT_WORDS,
  ...ITEM_WORDS,
  ...PUBLISHING_WORDS,
  ...words(`at on of the item row field attribute meta metadata name display common code main full long short plain raw
    clean html rendered web canonical original first version seen show create utc gmt local en zh cn
    名称 报告 研报 报道 信息 事件 原始 网站 中文 英文`),
]);
/** With tags, any other word may mean that they are a model's or a publisher's. */
const OWN_TAG_WORDS = new Set(
  words('my gold true manual human analyst name text list data row 我的 人工 手动 标注 名称 列表'),
);
/** Words that make a column something else than the article's own text, date, link or source. */
const OTHER_THINGS = new Set(
  words(`image img thumbnail photo picture logo icon video banner author user editor annotator company count length size
    type category country language lang sentiment score comment note remark keyword ticker symbol format zone
    crawl crawled scrape scraped fetched downloaded read reading lead end due expiry maturity birth listing
    图片 作者 用户 编辑 公司 字数 数量 类型 类别 分类 国家 语言 情感 情绪 评论 点评 备注 关键词 代码 简称 抓取 采集 入库 阅读 截止 到期 上市`),
);

const byWord = (lists: Partial<Record<Field, string[]>>) =>
  new Map(
    Object.entries(lists).flatMap(([field, list]) =>
      list.map((word, rank) => [word, { field: field as Field, rank }] as const),
    ),
  );
const [USUAL_NAMES, TELLING_WORDS] = [byWord(USUAL), byWord(TELLING)];
const VOCABULARY = [...TELLING_WORDS.keys(), ...NEUTRAL, ...OWN_TAG_WORDS, ...OTHER_THINGS, ...CHANGE_WORDS]
  .sort((a, b) => b.length - a.length)
  .join('|');
const KNOWN_WORD = new RegExp(`(${VOCABULARY})`);
const FIRST_WORD = new RegExp(`^(${VOCABULARY})`);
const LONGEST_NAME = 80;
const RANKS = { usual: 0, plain: 100, vague: 200 };

/** The known words that were run together, as in `seendate`. A plural counts as its singular. */
function partsOf(run: string): string[] | undefined {
  if (run === '' || run === 's') return [];
  const word = FIRST_WORD.exec(run)?.[0];
  const rest = word && partsOf(run.slice(word.length));
  return rest ? [word, ...rest] : undefined;
}

function wordsIn(name: string): string[] {
  // Elasticsearch wraps each record in `_source`.
  const spaced = name
    .replace(/^_source\./, '')
    .replaceAll(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, ' ');
  const runs = foldText(spaced).match(/\p{Script=Han}+|(?:(?!\p{Script=Han})\p{L})+/gu) ?? [];
  return runs.flatMap((run) =>
    /\p{Script=Han}/u.test(run) ? run.split(KNOWN_WORD).filter(Boolean) : (partsOf(run.replace(/ies$/, 'y')) ?? run),
  );
}

/** Case, width, spaces and punctuation do not matter. */
export const plainName = (name: string) => foldText(name.slice(0, 100)).replaceAll(/[^\p{L}\p{N}]/gu, '');

/** Whether a name says that its column is about something else, whatever its values look like. */
export const namesOtherThing = (name: string) =>
  name.length > LONGEST_NAME || wordsIn(name).some((word) => OTHER_THINGS.has(word));

const NAMING_WORD = /^(name|名称|全称|姓名)$|geo|location|address|place|city|region|person|organi[sz]ation|地[址点区]/;

/** Whether a column holds the names of places, people or firms, which may be as long as a headline. */
export function namesNames(name: string): boolean {
  const all = wordsIn(name);
  return (
    all.some((word) => NAMING_WORD.test(word)) && !all.some((word) => [...ITEM_WORDS, '报告', '研报'].includes(word))
  );
}

const FIRM = '(company|stock|sec|security|issuer|公司|股票|证券|企业)';
const WHOLE_NAMES = {
  company: new RegExp(`^(${FIRM}?(shortname|简称)|${FIRM}(name|名称|全称)|company|issuer|公司|名称)$`),
  code: new RegExp(`^(${FIRM}?(code|ticker|symbol|代码)|tscode|stkcd)$`),
  question: /^(question|问题|提问)(text|content|内容)?$/,
  reply: /^(answer|reply|回答|回复|答复)(text|content|内容)?$/,
};

export const isNameOf = (what: keyof typeof WHOLE_NAMES, name: string) => WHOLE_NAMES[what].test(plainName(name));

function guessByWords(name: string): NameGuess | undefined {
  if (namesOtherThing(name)) return undefined;
  const all = wordsIn(name);
  const has = (list: string[]) => all.some((word) => list.includes(word));
  const told = all.flatMap((word) => TELLING_WORDS.get(word) ?? []);
  const guess = (field: Field, isPlain: boolean, rank: number): NameGuess => {
    const trust = isPlain ? 'plain' : 'vague';
    return { field, trust, rank: RANKS[trust] + rank + all.length / 10 };
  };
  const { field, rank } = told.at(-1) ?? { field: undefined, rank: 0 };
  const others = all.filter((word) => !TELLING_WORDS.has(word) || TELLING_WORDS.get(word)!.field !== field);
  const isPlain = others.every((word) => NEUTRAL.has(word));

  if (field === 'tags') return others.every((word) => OWN_TAG_WORDS.has(word)) ? guess(field, true, 0) : undefined;
  if (field === 'id') return isPlain ? guess(field, true, rank) : undefined;
  if (field === 'title' && told[0]!.field === 'source') return guess('source', true, 0);
  if (has(CHANGE_WORDS)) return guess('published', false, 50);
  const publishes = has(PUBLISHING_WORDS) || all.includes('published');
  if (field === 'published') return guess(field, isPlain || publishes, publishes ? 0 : 10);
  if (field) return guess(field, isPlain, rank);
  if (has(TEXT_WORDS)) return guess('body', isPlain, 20);
  if (isPlain && has(ITEM_WORDS) && !has(['name', 'code'])) return guess('body', false, 30);
  return isPlain && publishes ? guess('published', false, 0) : undefined;
}

const MOST_REMEMBERED = 20_000;
/** Each JSON record asks about its keys again. */
const remembered = new Map<string, NameGuess | undefined>();

export function guessByName(name: string): NameGuess | undefined {
  if (name.length > LONGEST_NAME || !/\p{L}/u.test(name)) return undefined;
  if (remembered.has(name)) return remembered.get(name);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const usual = USUAL_NAMES.get(plainName(name));
  const guess = usual ? { ...usual, trust: 'usual' as const } : guessByWords(name);
  remembered.set(name, guess);
  return guess;
}
