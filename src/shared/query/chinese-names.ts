// The window shows a query's fields and states by these names, so they can be typed too.

const FIELDS = new Map(
  Object.entries({
    标题: 'title',
    正文: 'body',
    备注: 'note',
    标签: 'tag',
    已确认: 'confirmed',
    公司: 'company',
    来源: 'source',
    来源包含: 'source',
    文件夹: 'folder',
    语义: 'related',
    语义接近: 'related',
    类似于: 'like',
    置信度: 'confidence',
    不早于: 'after',
    早于: 'before',
    入库不早于: 'arrived',
    状态: 'is',
  }),
);

const STATES = new Map(
  Object.entries({
    未读: 'unread',
    已读: 'read',
    未审核: 'unreviewed',
    已审核: 'reviewed',
    有建议: 'suggested',
    无标签: 'untagged',
    有标签: 'tagged',
    有备注: 'noted',
    有更新: 'updated',
    涉及关注公司: 'watched',
    已归档: 'archived',
    已加星: 'starred',
    新消息: 'new',
    已在晨报中发出: 'sent',
    训练集: 'train',
    验证集: 'valid',
    测试集: 'test',
  }),
);

/** The source of a pattern for whatever may be a field's name. */
export const FIELD_NAME = ['[a-z]+', ...FIELDS.keys()].join('|');

export const fieldNamed = (name?: string) => name && (FIELDS.get(name) ?? name.toLowerCase());
export const stateNamed = (name: string) => STATES.get(name) ?? name;
