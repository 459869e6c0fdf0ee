import type { History } from '../../library/db/history';
import type { Log } from '../../log';
import type { PipelineCalls } from '../pipeline/calls';
import type { Passwords } from '../sources/feeds/passwords';
import type { BasicContext } from './basic-context';
import type { Queries } from './queries';
import type { Readers } from './reader';

export interface Context extends BasicContext {
  history: History;
  pipeline: PipelineCalls;
  queries: Queries;
  readers: Readers;
  passwords: Passwords;
  log: Log;
}
