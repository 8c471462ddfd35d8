import type { IncomingHttpHeaders } from 'node:http';

/** The control API, or a page, was asked for something that cannot happen. */
export class ControlRefusal extends Error {
  constructor(
    message: string,
    readonly statusCode: number = 409,
  ) {
    super(message);
  }
}

/** Only a browser sends an Origin. Without this, any site that the developer visits could steer the sandbox. */
export function refuseOtherSites({ origin, host }: IncomingHttpHeaders): void {
  if (origin !== undefined && origin.split('//')[1] !== host) {
    throw new ControlRefusal("The sandbox takes no orders from other sites' pages.", 403);
  }
}
