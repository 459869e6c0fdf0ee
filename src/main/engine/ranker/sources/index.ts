import { centroids } from './centroids';
import { keywords } from './keywords';
import { labelGraph } from './label-graph';
import { names } from './names';
import { neighbours } from './neighbours';
import type { Source } from './source';
import { svm } from './svm';

/** The SVMs come first, since their first clue is the margin that the others are shown. */
export const SOURCES: Source[] = [svm, centroids, keywords, names, labelGraph, neighbours];
