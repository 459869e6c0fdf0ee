import { z } from 'zod';
import { companySchema, type Company } from '../companies';
import { path, takes } from './declare';

const id = z.int();

export const companyCalls = {
  companies: takes({}).gives<Company[]>(),
  saveCompany: takes({ id: id.optional(), ...companySchema.shape }).gives<void>(),
  deleteCompany: takes({ id }).gives<void>(),
  importCompanies: takes({ file: path }).gives<{ companies: number }>(),
};
