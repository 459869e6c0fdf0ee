import type { search as english } from '../en/search';
import type { Translation } from './translation';

export const search: Translation<typeof english> = {
  filters: {
    title: '筛选',
    find: '查找标签',
    views: '已存视图',
    more: '另外 {{count, number}} 个',
    notify: '有新的匹配时通知我',
    clear: '清除“{{name}}”',
    tagMode: '标签的组合方式',
    anyOf: '任一',
    allOf: '全部',
    noneOf: '排除',
    source: '来源',
    state: '状态',
    confidence: '置信度',
    date: '日期',
    from: '开始',
    to: '结束',
    days: '最近 {{count}} 天',
    watchedFirst: '关注优先',
  },
  states: {
    unread: '未读',
    read: '已读',
    unreviewed: '未审核',
    reviewed: '已审核',
    suggested: '有建议',
    untagged: '无标签',
    noted: '有备注',
    updated: '有更新',
    watched: '涉及关注公司',
    archived: '已归档',
  },
  confidences: { high: '90% 以上', middle: '70% 至 90%', low: '70% 以下' },
};
