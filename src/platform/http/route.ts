import { applyDecorators, HttpCode, SetMetadata } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { itemOf } from '../schemas.js';

/** The schema of an item, on a route that answers with a page of them. */
export const LISTED = Symbol('listed');

/**
 * Enters a route in the reference. The lowest status in `answers` is the one that the route gives,
 * unless its command returns an `Answer` with another. Null stands for an answer without a JSON body.
 */
export function Documented(
  summary: string,
  answers: Record<number, z.ZodType | null>,
  description?: string,
): MethodDecorator {
  const entries = Object.entries(answers).map(([status, schema]) => ({ status: Number(status), schema }));
  return applyDecorators(
    ApiOperation({ summary, description }),
    SetMetadata(LISTED, answers[200] && itemOf(answers[200])),
    HttpCode(entries[0]?.status ?? 200),
    ...entries.map(({ status, schema }) => ApiResponse({ status, ...(schema ? { standardSchema: schema } : {}) })),
  );
}
