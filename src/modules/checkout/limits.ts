import { z } from 'zod';

export const MAX_LINES = 500;
export const MAX_QUANTITY = 1_000_000;

export const lineNo: z.ZodInt = z.int().min(1).max(MAX_LINES);
export const quantity: z.ZodInt = z.int().min(1).max(MAX_QUANTITY);
export const lineNos: z.ZodOptional<z.ZodArray<z.ZodInt>> = z
  .array(lineNo)
  .min(1)
  .max(MAX_LINES)
  .optional()
  .describe('All lines by default.');
