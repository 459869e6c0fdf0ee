import { z } from 'zod';
import {
  clashAnswer,
  companySchema,
  dismissedPhrase,
  type Company,
  type CompanyNames,
  type CompanyView,
  type DiscoveredCompany,
  type OfferedName,
  type ImportedCompany,
  type PlacedMention,
} from '../companies';
import { queryText } from '../triage';
import { path, takes } from './declare';

const id = z.int();
const onClash = clashAnswer.optional();

export const companyCalls = {
  companies: takes({}).gives<Company[]>(),
  /** Fails with `companyClash` if a new company shares a name or a ticker with another, unless `onClash` answers. */
  saveCompany: takes({ id: id.optional(), ...companySchema.shape, onClash }).gives<void>(),
  deleteCompany: takes({ id }).gives<void>(),
  importCompanies: takes({ file: path, onClash }).gives<{ companies: number; rows: ImportedCompany[] }>(),

  discoverCompanies: takes({ query: queryText.default('') }).gives<DiscoveredCompany[]>(),
  offeredNames: takes({}).gives<OfferedName[]>(),
  companyViews: takes({ company: id, limit: z.int().min(1).default(20) }).gives<CompanyView[]>(),
  /** Fills in a company from some text, such as a selection in an article. */
  proposeCompany: takes({ text: companySchema.shape.name, article: id.optional() }).gives<CompanyNames>(),

  mentions: takes({ article: id }).gives<PlacedMention[]>(),
  /** For the article's whole story. */
  dismissMention: takes({ company: id, article: id }).gives<void>(),
  dismissPhrase: takes({ company: id, phrase: dismissedPhrase, on: z.boolean().default(true) }).gives<void>(),
  dismissedStories: takes({ company: id }).gives<number>(),
  /** Takes back all of a company's dismissals for single stories. */
  restoreMentions: takes({ company: id }).gives<void>(),
};
