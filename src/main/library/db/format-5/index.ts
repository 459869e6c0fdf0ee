import { EVENTS_FORMAT_5 } from './events';
import { FEEDS_FORMAT_5 } from './feeds';
import { LEARNING_FORMAT_5 } from './learning';
import { QUALITY_FORMAT_5 } from './quality';
import { REPORTS_FORMAT_5 } from './reports';
import { SEARCH_FORMAT_5 } from './search';
import { SOURCES_FORMAT_5 } from './sources';
import { TRIAGE_FORMAT_5 } from './triage';

export const FORMAT_5 = [
  TRIAGE_FORMAT_5,
  EVENTS_FORMAT_5,
  REPORTS_FORMAT_5,
  SOURCES_FORMAT_5,
  FEEDS_FORMAT_5,
  LEARNING_FORMAT_5,
  QUALITY_FORMAT_5,
  // Last, since it puts triggers on tables that the others make.
  SEARCH_FORMAT_5,
].join('');
