import { invariant } from '../../../platform/errors.js';
import type { GatewayDescriptor } from './descriptor.js';
import type { GatewayName } from './port.js';
import { portOne } from './portone/descriptor.js';
import { toss } from './toss/descriptor.js';

/** Every gateway that Tongbo can use. An order that names none goes to the first one that is set up. */
export const GATEWAYS: readonly GatewayDescriptor[] = [toss, portOne];

export const GATEWAY_NAMES: readonly GatewayName[] = GATEWAYS.map(({ name }) => name);

export function descriptorOf(name: GatewayName): GatewayDescriptor {
  const descriptor = GATEWAYS.find((gateway) => gateway.name === name);
  invariant(descriptor, `the gateway ${name} is in the list`);
  return descriptor;
}
