export const UPKEEP_FORMAT_4 = ``;
