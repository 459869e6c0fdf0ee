// The shorter names by which news calls a company that a list gives in full.
import { plainText } from '../../../shared/fold-text';
import { englishWord } from '../text/english-words';
import { jieba } from '../text/jieba';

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
const ENGLISH_TRADE = /^(\S{4,}) (platforms|technolog(y|ies)|systems|motor|pharmaceuticals|wholesale|communications)$/i;
const CHINESE_TRADE = /(新能源|新材料|科技|技术|实业|发展|投资|电子|信息|生物|医疗|保险|产业|工业|酒)$/;

function shortenings(name: string, rules: RegExp[], fewest: number): string[] {
  const shorter = rules
    .map((rule) => name.replace(rule, '').trim())
    .find((rest) => rest !== name && rest.length >= fewest);
  return shorter ? [shorter, ...shortenings(shorter, rules, fewest)] : [];
}

/** 珠海格力电器股份有限公司 is 格力电器, and 宁德时代新能源科技股份有限公司 is 宁德时代. */
function withinRegisteredName(name: string): string[] {
  const [first] = jieba().tag(name, false);
  const placeless = first?.tag === 'ns' ? name.slice(first.word.length).replace(/^[省市]/, '') : '';
  return [name, ...(placeless.length >= 4 ? [placeless] : [])].flatMap((own) => [
    own,
    ...shortenings(own, [CHINESE_TRADE], 4),
  ]);
}

/** The name with no padding, and then ever shorter names. */
export function namesFor(written: string): string[] {
  const name = plainText(written).text.trim();
  if (/\p{Script=Han}/u.test(name)) {
    const unspaced = name.replaceAll(' ', '');
    const names = [name, unspaced, ...shortenings(unspaced, IN_CHINESE, 2)];
    return [
      ...new Set([...names, ...(name.endsWith('公司') && name.length > 7 ? withinRegisteredName(names.at(-1)!) : [])]),
    ];
  }
  const names = [name, ...shortenings(name, IN_ENGLISH, 2)];
  const brand = names.length > 1 ? ENGLISH_TRADE.exec(names.at(-1)!)?.[1] : undefined;
  if (brand && englishWord(brand.toLowerCase()) !== 'common') names.push(brand);
  return [...new Set(names.flatMap((own) => [own, own.replace(' & ', ' and '), own.replace(/ and /i, ' & ')]))];
}
