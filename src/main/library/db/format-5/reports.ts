export const REPORTS_FORMAT_5 = '';
