import { z } from 'zod';
import { withoutSeparators } from '../../platform/banks.js';
import { sum } from '../../platform/money.js';

const WEIGHTS = [1, 3, 7, 1, 3, 7, 1, 3, 5];

function hasCheckDigit(number: string): boolean {
  const digit = (index: number): number => Number(number[index]);
  const weighted = sum([...WEIGHTS.entries()], ([index, weight]) => digit(index) * weight);
  return (weighted + Math.floor((digit(8) * 5) / 10) + digit(9)) % 10 === 0;
}

/** A Korean business registration number (사업자등록번호), which is kept as its ten digits. */
export const businessNumber: z.ZodType<string, string> = z
  .string()
  .regex(/^\d{3}-?\d{2}-?\d{5}$/, { error: 'must be 10 digits, as in 123-45-67891', abort: true })
  .overwrite(withoutSeparators)
  .refine(hasCheckDigit, 'has a wrong check digit, so one of its digits is mistyped');
