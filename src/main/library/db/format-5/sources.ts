export const SOURCES_FORMAT_5 = '';
