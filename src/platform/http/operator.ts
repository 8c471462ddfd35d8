import { createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export const ROLES = ['admin', 'support', 'finance', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

export interface Operator {
  id: string;
  name: string;
  role: Role;
  /** Everybody who could be the one calling: the operator, and whoever gave them this credential or their role. */
  holders: string[];
}

export type OperatorRequest = FastifyRequest & { operator?: Operator };

export const ALLOWED_ROLES = 'tongbo:roles';

/**
 * The roles that may use a route under `/api/v1/admin`, besides `admin`. The admin module's guard enforces it.
 * Without it, every operator may GET, and only `admin` may do anything else.
 */
export function Allow(...roles: Role[]): MethodDecorator {
  return SetMetadata(ALLOWED_ROLES, roles);
}

export const RECORDED = 'tongbo:recorded';

export interface Recording {
  shown?: 'ACCOUNT_NUMBERS';
  /** A role for which the route does nothing of note. */
  except?: Role;
}

/** For a read that shows whole account numbers or starts work. The admin module enters it in the audit log before it runs. */
export function Recorded(recording: Recording): MethodDecorator {
  return SetMetadata(RECORDED, recording);
}

/** The `Operator` whom the guard let in. */
export const SignedIn: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<OperatorRequest>().operator,
);
