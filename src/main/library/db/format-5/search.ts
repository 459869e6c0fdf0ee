export const SEARCH_FORMAT_5 = '';
