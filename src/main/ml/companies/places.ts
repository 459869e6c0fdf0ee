// What is left of China Holdings or Boston Properties is a place, and not the company.

/** Regions, and cities that name no time zone. */
const MORE = `u.s.,u.k.,usa,u.s.a.,united states,united kingdom,north america,north american,south american,latin american,america,asia,europe,africa,pacific,atlantic,nordic,britain,england,scotland,korea,british,french,german,swiss,dutch,
spanish,italian,irish,scottish,chinese,japanese,canadian,mexican,thai,saudi,deutsche,nippon,sino,alabama,alaska,arizona,arkansas,
california,carolina,colorado,connecticut,dakota,delaware,florida,hawaii,hawaiian,idaho,illinois,iowa,kansas,kentucky,louisiana,maine,
maryland,massachusetts,michigan,minnesota,mississippi,missouri,montana,nebraska,nevada,ohio,oklahoma,oregon,pennsylvania,tennessee,
texas,utah,vermont,virginia,washington,wisconsin,wyoming,ontario,quebec,alberta,atlanta,boston,cincinnati,cleveland,dallas,houston,
las vegas,manhattan,miami,philadelphia,pittsburgh,portland,san francisco,seattle,manchester,munich,frankfurt,hamburg,heidelberg,milan,
osaka,kobe,mumbai,delhi,beijing,tianjin,chongqing,shenzhen,guangzhou,hangzhou,nanjing,suzhou,ningbo,qingdao,xiamen,wuhan,chengdu,
anhui,fujian,gansu,guangdong,guangxi,guizhou,hainan,hebei,henan,hubei,hunan,jiangsu,jiangxi,jilin,liaoning,shaanxi,shandong,shanxi,
sichuan,xinjiang,yunnan,zhejiang`;

let places: Set<string> | undefined;

/** Takes lower case. It also knows Indian and Korean. */
export function isPlace(name: string): boolean {
  if (!places) {
    const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none', style: 'short' });
    const letters = Array.from({ length: 26 }, (_, i) => String.fromCharCode(65 + i));
    places = new Set([
      ...letters.flatMap((a) => letters.flatMap((b) => regions.of(a + b)?.toLowerCase() ?? [])),
      ...Intl.supportedValuesOf('timeZone').map((zone) => zone.replace(/.*\//, '').replaceAll('_', ' ').toLowerCase()),
      ...MORE.split(/,\s*/),
    ]);
  }
  return [name, name.replace(/(?<=a)n$/, ''), name.replace(/(?<=e)an$/, '')].some((own) => places!.has(own));
}
