import { z } from 'zod';
import type { Article, ArticleDetails } from '../articles';
import { companySchema, type Company } from '../companies';
import { actionSchema, queryText, tagDetails, tagName as tag, targetSchema } from '../triage';
import type { QueuePick, Rule, Step, Suspect, Tag, TagUse } from '../triage';
import { path, takes } from './declare';

const [article, id] = [z.int(), z.int()];

export const triageCalls = {
  articles: takes({ keys: z.array(article).max(1000) }).gives<Article[]>(),
  details: takes({ article }).gives<ArticleDetails>(),

  act: takes({ target: targetSchema, action: actionSchema }).gives<{ stories: number }>(),
  /** Marks a story read because it was opened, which is no step to undo. */
  opened: takes({ article }).gives<void>(),
  /** Each gives the step that it took back or did again, or null if there is none. */
  undo: takes({}).gives<Step | null>(),
  redo: takes({}).gives<Step | null>(),

  tags: takes({ commonFirst: z.boolean().optional() }).gives<Tag[]>(),
  tagUse: takes({ tag }).gives<TagUse>(),
  /** Creates the tag if there is none. */
  saveTag: takes({ tag, rename: tag.optional(), ...tagDetails.partial().shape }).gives<void>(),
  mergeTags: takes({ tag, into: tag }).gives<void>(),
  deleteTag: takes({ tag }).gives<void>(),

  rules: takes({}).gives<Rule[]>(),
  saveRule: takes({ id: id.optional(), tag, query: queryText.trim() }).gives<void>(),
  deleteRule: takes({ id }).gives<void>(),

  companies: takes({}).gives<Company[]>(),
  saveCompany: takes({ id: id.optional(), ...companySchema.shape }).gives<void>(),
  deleteCompany: takes({ id }).gives<void>(),
  importCompanies: takes({ file: path }).gives<{ companies: number }>(),

  queue: takes({
    tag: tag.optional(),
    size: z.int().min(1).max(1000).default(20),
    skip: z.array(article).default([]),
  }).gives<QueuePick[]>(),
  /** Null if the active model has no out-of-fold scores. */
  suspects: takes({ tag: tag.optional() }).gives<Suspect[] | null>(),
  /** The words of an article that led to a suggestion, strongest first. */
  evidence: takes({ article, tag }).gives<string[]>(),
};
