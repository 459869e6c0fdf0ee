export const QUALITY_FORMAT_5 = '';
