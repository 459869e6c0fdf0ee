// The shorter names by which news calls a company that a list gives in full.
import { plainText } from '../../../shared/fold-text';
import { englishWord } from '../text/english-words';
import { jieba } from '../text/jieba';
import { isPlace } from './places';

export const ENDINGS = String.raw`inc|incorporated|corp|corporation|co|cos|company|companies|ltd|limited|plc|p\.l\.c|llc|l\.?p|n\.?v|s\.?a|a\.?g|se|s\.?p\.?a|ab|asa|a/s|oyj|aktiengesellschaft|kgaa|gmbh|bhd|berhad|tbk|pcl|pjsc|pte|pty|k\.?k|group|grp|holdings?|hldgs?`;

export const ONLY_AN_ENDING = new RegExp(`^(${ENDINGS})\\.?$`, 'i');

/** Each takes one thing off, and is tried again on what is left. */
const IN_ENGLISH = [
  /(?<=\S) ?[-,(/ ] ?((sp(ons?(ored)?)? )?(adr|ads|gdr)|(class|cl|series) [a-c]( shares| shs)?|(common|ordinary) (stock|shares)|reg|pref|ord)\)?$/i,
  /(?<=\S)( ?- ?([a-ch]|s?w)( shs)?| ?[/\\](the|[a-z]{2}|new)[/\\]?| ?\([^()]*\))$/i,
  new RegExp(String.raw`(?<=\S)(,? (& |and )?|,)(${ENDINGS})\.?$|\.com$`, 'i'),
  /^the (?=\S)/i,
];
const IN_CHINESE = [
  /(?<=\p{Script=Han})( ?-[A-Z]{1,3}\d?| ?[ABCH]股?)$/u,
  /^(XD|XR|DR|S?\*?ST(?=.{3})|\*|[NC](?=.{2})) ?(?=\p{Script=Han}|ST)/u,
  /\([^()]*\)/,
  /(股份有限公司|有限责任公司|有限公司|股份公司|(?<=集团|控股)公司)$/,
  /(集团|控股|股份)$/,
];
/** News leaves these out of Cisco Systems and Toyota Motor. */
const ENGLISH_TRADES = new Set(
  `& and aerospace air airlines airways athletica automotive beverage beverages biosciences brands brewing chemical chemicals
  communications computer devices electric electronics energy engineering enterprise enterprises entertainment financial foods global
  health healthcare heavy hotels industrial industries instruments insurance interactive international intl laboratories labs life
  lines materials media medical mining motor motors networks oil partners petroleum pharma pharmaceutical pharmaceuticals platforms
  products properties resorts resources restaurants sciences scientific semiconductor services software solutions steel stores
  systems tech technologies technology therapeutics wholesale worldwide`.split(/\s+/),
);
const CHINESE_TRADE = /(新能源|新材料|科技|技术|实业|发展|投资|电子|信息|生物|医疗|保险|产业|工业|酒)$/;

function shortenings(name: string, rules: RegExp[], fewest: number): string[] {
  const shorter = rules
    .map((rule) => name.replace(rule, '').trim())
    .find((rest) => rest !== name && rest.length >= fewest);
  return shorter ? [shorter, ...shortenings(shorter, rules, fewest)] : [];
}

export const isTrade = (word: string) => ENGLISH_TRADES.has(word.toLowerCase());

/** Whether some words are only places, trades and common words. */
export const isGeneric = (name: string) =>
  isPlace(name.toLowerCase()) ||
  name
    .toLowerCase()
    .split(' ')
    .every((word) => isTrade(word) || isPlace(word) || englishWord(word) === 'common');

/** Chiquita Brands International is Chiquita, but General Motors is not General, nor Texas Instruments Texas. */
function withoutTrade(name: string): string[] {
  const words = name.split(' ');
  if (!isTrade(words.pop()!)) return [];
  const rest = words.join(' ');
  if (rest.length < 4 || isGeneric(rest)) return [];
  return [...(/ (&|and)$/i.test(rest) ? [] : [rest]), ...withoutTrade(rest)];
}

const isDescription = (text: string) =>
  jieba()
    .tag(text, false)
    .every(({ tag }) => /^(n|vn|l)$/.test(tag));

/** A registered name is a place, a brand and a trade. The market keeps about four characters from the brand on. */
function brandOf(name: string): string[] {
  let brand = '';
  for (const { word, tag } of jieba().tag(name, false)) {
    brand += word;
    if (brand.length >= 4 || (word.length === 3 && /^n[rz]/.test(tag))) break;
  }
  return brand.length <= 5 ? [brand] : [];
}

/** 珠海格力电器股份有限公司 is 格力电器, and 中芯国际集成电路制造有限公司 is 中芯国际. */
function withinRegisteredName(name: string): string[] {
  const [first] = jieba().tag(name, false);
  const place = name.startsWith('中国') ? '中国' : first?.tag === 'ns' ? first.word : '';
  const placeless = name.slice(place.length).replace(/^[省市]/, '');
  // What follows 中国 is a trade, and its first word does not tell 中国石油化工 from 中国石油天然气.
  const inner = [
    placeless,
    ...shortenings(placeless, [CHINESE_TRADE], 4),
    ...(place === '中国' ? [] : brandOf(placeless)),
  ];
  return [
    ...shortenings(name, [CHINESE_TRADE], 4),
    ...inner.filter((own) => own.length >= (place ? 4 : 3) && !isDescription(own)),
  ];
}

const isChinese = (name: string) => /\p{Script=Han}/u.test(name);

/** The name with no padding, and then with ever fewer of its legal endings and marks of a share. */
export function legalNames(written: string): string[] {
  const name = plainText(written).text.trim();
  if (!isChinese(name)) return [name, ...shortenings(name, IN_ENGLISH, 2)];
  const unspaced = name.replaceAll(' ', '');
  return [name, unspaced, ...shortenings(unspaced, IN_CHINESE, 2)];
}

/** The legal names, and then those that leave out a place or a trade. */
export function namesFor(written: string): string[] {
  const names = legalNames(written);
  const shortest = names.at(-1)!;
  if (isChinese(shortest)) {
    const isRegistered = names.some((name) => name.endsWith('公司') && name.length > 7);
    return [...new Set([...names, ...(isRegistered ? withinRegisteredName(shortest) : [])])];
  }
  return [
    ...new Set(
      [...names, ...withoutTrade(shortest)].flatMap((own) => [
        own,
        own.replace(' & ', ' and '),
        own.replace(/ and /i, ' & '),
      ]),
    ),
  ];
}
