export const REPORTS_FORMAT_4 = ``;
