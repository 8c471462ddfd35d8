import type { FastifyInstance } from 'fastify';
import { jsonOrText } from '../wire/json.js';
import type { World } from '../world.js';
import { CONTROL_NAMES, controlPath } from './api.js';
import { INPUTS } from './inputs.js';
import { controlOperations } from './operations.js';
import { refuseOtherSites } from './refusal.js';

/** Room for a full batch of seeded payments. */
const BODY_LIMIT_BYTES = 32 * 1024 * 1024;

export function serveControl(server: FastifyInstance, world: World): void {
  const operations = controlOperations(world);
  for (const name of CONTROL_NAMES) {
    const operation = operations[name] as (input: unknown) => unknown;
    server.post(controlPath(name), { bodyLimit: BODY_LIMIT_BYTES }, async (request, reply) => {
      refuseOtherSites(request.headers);
      const result = await operation(INPUTS[name].parse(jsonOrText(request.body) ?? {}));
      return result === undefined ? reply.code(204).send() : result;
    });
  }
}
