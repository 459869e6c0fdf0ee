// Chinese has no spaces, so a name's characters also turn up inside and across other words.
import { jieba } from '../text/jieba';
import type { Spot, Verdict } from './spot';
import { setOf } from '../text/word-set';

/** Listed companies whose whole name is an everyday word or a place. */
const EVERYDAY =
  setOf(`机器人 太阳能 农产品 老百姓 新产业 新媒体 大智慧 指南针 好想你 值得买 线上线下 数字人 驱动力 动力源
  新世界 新大陆 新天地 大东方 大西洋 太平洋 三人行 向日葵 步步高 星期六 开发 标准股份 中关村 陆家嘴 外高桥 张家界 连云港 徐家汇 王府井
  金融街 长白山 大连港 青岛港 天津港 宁波港 广州港 日照港 唐山港 盐田港 北部湾港 南京港 重庆港 珠海港 二六三 创世纪 新时达 会稽山
  中国黄金 中国软件 中国电影 中国医药 中国出版 中国卫星 中国稀土 中国汽车 中国海防 中国核电 数字认证 国际医学 高新发展 生物股份 理想 长城`);
/** Ordinary words that business news hardly uses but for the company. */
const BRANDS = setOf(
  '小米 百度 苹果 京东 美的 联想 快手 吉利 网易 蔚来 海尔 格力 中兴 微软 顺丰 携程 伊利 牧原 温氏 贝壳',
);
const AS_COMPANY =
  /^(:|\(\d|公告|披露|股价|董事|(触及)?[涨跌]停|[涨跌][超逾近]|\d*连板|[发公]布.{0,8}(年报|季报|业绩|公告))/;
const REACH = 6;

/** Whether news more likely means the word, when it writes this part of a longer name. */
function isOrdinaryWord(name: string): boolean {
  const [word, ...more] = jieba().tag(name, false);
  return more.length === 0 && !/^n(z|t|r.*)$/.test(word!.tag);
}

/** Whether a word of the text runs over the start or the end of the name, and takes it apart. */
function isCrossed({ before, found, after }: Spot): boolean {
  const opening = before.slice(-REACH);
  const [start, end] = [opening.length, opening.length + found.length];
  let at = 0;
  return jieba()
    .tag(opening + found + after.slice(0, REACH), false)
    .some(({ word, tag }) => {
      const { length } = word;
      const [shared, opensBefore] = [Math.min(end, at + length) - Math.max(start, at), at < start];
      at += length;
      // By chance, the end of a longer name often makes a word with the next character, as in 新易盛大涨.
      return (
        shared > 0 &&
        shared < length &&
        (found.length <= 2 || shared >= 2 || (opensBefore && tag === 'v' && !/^[对在与和据向为]/.test(word)))
      );
    });
}

const BODY = /^(\p{Script=Han}{0,10}?)(协会|联合会|学会|商会|促进会|监督管理委员会|监管局|交易所|交易中心|大学|学院)/u;

/**
 * A name that is a place and a trade also opens the names of that trade's bodies and markets, as 中国银行 does
 * 中国银行间市场交易商协会.
 */
function opensLongerName({ found, after }: Spot): boolean {
  const [whole, between = ''] = BODY.exec(after) ?? [];
  if (found.endsWith('银行') && /^间(?![接断歇隔])/.test(after)) return true;
  if (!whole || jieba().tag(found.slice(0, 2), false)[0]!.tag !== 'ns') return false;
  const words = jieba().tag(whole, false);
  // 中国石油和化学工业联合会 is one body, and 中国石油和清华大学 are two.
  return words.every(({ word, tag }, i) =>
    i === words.length - 1
      ? word.length <= whole.length - between.length || tag === 'n'
      : /^(n|vn|l|j)$/.test(tag) || (i === 0 && word === '和' && between.endsWith('工业')),
  );
}

/** `listed` is the name as the watchlist has it, which may be longer. */
export function judgeChinese(name: string, listed: string, spot: Spot): Verdict {
  const { before, after } = spot;
  if (opensLongerName(spot)) return 'no';
  const standsAlone = !/\p{Script=Han}$/u.test(before) && AS_COMPANY.test(after);
  if (standsAlone || (name.length >= 4 && /^(公司|集团|股份)/.test(after))) return 'sure';
  if (isCrossed(spot)) return name.length <= 2 ? 'no' : 'doubtful';
  // 对美的出口 are exports to America.
  if (name === '美的' && /[对赴在中欧日韩英俄很最更]$/.test(before)) return 'doubtful';
  // News writes 亚太股份 in full, and means a region by 亚太.
  const isCutShort = name.length === 2 && listed === `${name}股份`;
  const isWord = name !== listed && !BRANDS.has(name) && (isCutShort || isOrdinaryWord(name));
  return isWord || EVERYDAY.has(name) ? 'doubtful' : 'sure';
}
