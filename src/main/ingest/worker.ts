// The entry of a thread that parses files, so that the service stays responsive.
import { parentPort } from 'node:worker_threads';
import type { IncomingArticle } from '../../shared/articles';
import { connect } from '../../shared/rpc';
import { readArticles, type ReadOptions } from './read-file';

let articles: IncomingArticle[] = [];

const api = {
  open(file: string, options: ReadOptions) {
    const { articles: read, ...rest } = readArticles(file, options);
    articles = read;
    return { count: articles.length, ...rest };
  },
  slice: (start: number, end: number) => articles.slice(start, end),
};

export type ReaderApi = typeof api;

connect(api, {
  post: (message) => parentPort!.postMessage(message),
  on: (listener) => void parentPort!.on('message', listener),
});
