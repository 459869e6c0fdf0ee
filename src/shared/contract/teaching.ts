import { z } from 'zod';
import { RULE_MARKS, queryRemedy, queryText, tagDetails, tagName as tag } from '../triage';
import type { Lesson, QueuePick, Rule, Suspect, Tag, TagUse } from '../triage';
import { takes } from './declare';

const [article, id] = [z.int(), z.int()];

export const teachingCalls = {
  tags: takes({ commonFirst: z.boolean().optional() }).gives<Tag[]>(),
  tagUse: takes({ tag }).gives<TagUse>(),
  /** Creates the tag if there is none. */
  saveTag: takes({ tag, rename: tag.optional(), ...tagDetails.partial().shape }).gives<void>(),
  /** Gives the names of those that are new. Even with none, the desks' sets are not offered again. */
  addTags: takes({
    tags: z.array(z.object({ name: tag, description: tagDetails.shape.description.default('') })).max(500),
  }).gives<string[]>(),
  mergeTags: takes({ tag, into: tag }).gives<void>(),
  deleteTag: takes({ tag, queries: queryRemedy.optional() }).gives<void>(),

  rules: takes({}).gives<Rule[]>(),
  saveRule: takes({
    id: id.optional(),
    tag: tag.optional(),
    mark: z.enum(RULE_MARKS).optional(),
    query: queryText.trim(),
  }).gives<void>(),
  deleteRule: takes({ id }).gives<void>(),

  lesson: takes({ tag, size: z.int().min(1).max(100).default(20), skip: z.array(article).default([]) }).gives<Lesson>(),
  /** One step that confirms a tag on some stories and rejects it on others. */
  teach: takes({ tag, right: z.array(article).max(100), wrong: z.array(article).max(100) }).gives<void>(),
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
