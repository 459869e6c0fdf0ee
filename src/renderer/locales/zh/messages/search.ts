export const search = {
  companyClash: '“{{name}}”已是 {{other}} 的别名或代码。是同一家公司吗？是则加上 --merge，不是则加上 --separate。',
  companyExists: '关注列表中已有“{{name}}”。',
};
