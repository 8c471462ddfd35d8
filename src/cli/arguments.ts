import { InvalidArgumentError } from 'commander';
import { z } from 'zod';

export function parsedBy<T>(schema: z.ZodType<T>, expected: string): (text: string) => T {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (!parsed.success) throw new InvalidArgumentError(`Expected ${expected}.`);
    return parsed.data;
  };
}

export const port: (text: string) => number = parsedBy(
  z.coerce.number().int().min(0).max(65_535),
  'a port from 0 to 65535',
);
