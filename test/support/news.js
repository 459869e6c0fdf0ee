import { seededRandom, shuffled } from '../../src/shared/random';

/** Plain topics in plain words. Only some of a topic's stories say its name. */
const TOPICS = {
  Gold: ['gold bullion ounce silver miners precious', '黄金 金价 盎司 白银 贵金属 现货黄金'],
  Earthquakes: ['earthquake magnitude epicenter tremor aftershock tsunami', '地震 震级 震源 余震 海啸 震中'],
  Results: ['profit revenue quarterly earnings margin results', '净利润 营收 同比增长 业绩 半年报 毛利率'],
  Shipping: ['tanker vessel freight port cargo shipping', '油轮 船舶 运价 港口 集装箱 航运'],
};
const OTHERS = [
  'football cinema museum teacher hospital festival election parliament weather railway software restaurant garden concert village lawyer holiday novel airport police student fashion bridge library theatre doctor coffee mountain river painter',
  '足球 电影 博物馆 教师 医院 节日 选举 议会 天气 铁路 软件 餐厅 花园 音乐会 乡村 律师 假期 小说 机场 警察 学生 时装 桥梁 图书馆 剧院 医生 咖啡 山脉 河流 画家',
];
const FILLER = [
  'said monday group people city year week plans report officials local new',
  '表示 今天 记者 消息 方面 目前 有关 计划 当地 近日 据悉 进行',
];

export const TOPIC_NAMES = Object.keys(TOPICS);

/** Each topic has a tenth of the stories, and the rest have none. */
export function news(count, { language = 'en', seed = 1 } = {}) {
  const [random, side] = [seededRandom(seed), Number(language === 'zh')];
  const some = (words, number) => shuffled(words[side].split(' '), random).slice(0, number);
  return Array.from({ length: count }, (_, i) => {
    const topic = TOPIC_NAMES[i % 10];
    const words = shuffled([...some(TOPICS[topic] ?? OTHERS, 4), ...some(OTHERS, 2), ...some(FILLER, 5)], random);
    const text = (part) => part.join(side ? '' : ' ');
    return {
      id: `${language}${seed}-${i}`,
      title: text(words.slice(0, 4)),
      body: `${text(words.slice(4))} ${seed}0${i}`,
      topic,
    };
  });
}

export const unread = (articles) => articles.map(({ topic: _, ...article }) => article);

/** The F1 of the ids that were given a tag, against the articles' own topics. */
export function f1Of(ids, articles, topic) {
  const truth = articles.filter((article) => article.topic === topic).map(({ id }) => id);
  return (2 * truth.filter((id) => ids.includes(id)).length) / (truth.length + ids.length);
}
