import { SetMetadata } from '@nestjs/common';
import type { Settings } from '../../../platform/settings.js';
import type { OperatorRow } from '../tables.js';

export const SECOND_STEPS = ['CODE', 'ENROLMENT'] as const;
/** What a session must still do before it may read or change anything. */
export type SecondStep = (typeof SECOND_STEPS)[number];

/**
 * For a session that has shown no second factor. It is asked at every request, so that it also holds for a viewer who
 * is promoted while signed in, and for a session from before an upgrade.
 */
export function secondStepFor(
  { role, enrolledAt }: Pick<OperatorRow, 'role' | 'enrolledAt'>,
  mode: Settings['PAYMENT_MODE'],
): SecondStep | null {
  if (enrolledAt) return 'CODE';
  return mode === 'live' && role !== 'viewer' ? 'ENROLMENT' : null;
}

const OPEN_DURING = 'tongbo:open-during';

/** Opens a route to a session that has yet to take one of these steps. Every other route refuses it. */
export function OpenDuring(...steps: SecondStep[]): MethodDecorator {
  return SetMetadata(OPEN_DURING, steps);
}

export function isOpenDuring(handler: object, step: SecondStep): boolean {
  return (Reflect.getMetadata(OPEN_DURING, handler) as SecondStep[] | undefined)?.includes(step) ?? false;
}
