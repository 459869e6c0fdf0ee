export const search = {
  companyClash: '“{{name}}”与 {{other}} 有相同的名称或代码。是同一家公司吗？',
  companyClashOptions: '{{question}}是则加上 --merge，不是则加上 --separate。',
  phraseLacksName: '短语中必须包含“{{name}}”。',
  companyExists: '关注列表中已有“{{name}}”。',
};
