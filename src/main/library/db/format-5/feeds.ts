export const FEEDS_FORMAT_5 = '';
