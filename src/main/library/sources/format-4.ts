export const FEEDS_FORMAT_4 = ``;
