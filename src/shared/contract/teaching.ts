import { z } from 'zod';
import { queryText, tagDetails, tagName as tag } from '../triage';
import type { QueuePick, Rule, Suspect, Tag, TagUse } from '../triage';
import { takes } from './declare';

const [article, id] = [z.int(), z.int()];

export const teachingCalls = {
  tags: takes({ commonFirst: z.boolean().optional() }).gives<Tag[]>(),
  tagUse: takes({ tag }).gives<TagUse>(),
  /** Creates the tag if there is none. */
  saveTag: takes({ tag, rename: tag.optional(), ...tagDetails.partial().shape }).gives<void>(),
  mergeTags: takes({ tag, into: tag }).gives<void>(),
  deleteTag: takes({ tag }).gives<void>(),

  rules: takes({}).gives<Rule[]>(),
  saveRule: takes({ id: id.optional(), tag, query: queryText.trim() }).gives<void>(),
  deleteRule: takes({ id }).gives<void>(),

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
