import { applyDecorators, HttpCode, UseInterceptors } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import { itemOf } from '../schemas.js';
import { OperatorLists } from './operator-lists.js';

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
  const item = answers[200] && itemOf(answers[200]);
  return applyDecorators(
    ApiOperation({ summary, description }),
    ...(item ? [UseInterceptors(new OperatorLists(item))] : []),
    HttpCode(entries[0]?.status ?? 200),
    ...entries.map(({ status, schema }) => ApiResponse({ status, ...(schema ? { standardSchema: schema } : {}) })),
  );
}
