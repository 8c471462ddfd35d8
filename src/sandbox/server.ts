import fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { z } from 'zod';
import { serveControl } from './control/routes.js';
import { PORTONE } from './portone/protocol.js';
import { TOSS_PAYOUTS } from './toss/payouts.js';
import { TOSS } from './toss/protocol.js';
import { serveBrowsers } from './window/routes.js';
import { Exchange } from './wire/exchange.js';
import { jsonOrText } from './wire/json.js';
import { GatewayError, type Protocol, type WireRequest } from './wire/protocol.js';
import type { World } from './world.js';

export function createServer(world: World): FastifyInstance {
  // Held requests would keep a graceful close waiting for ever.
  const server = fastify({ forceCloseConnections: true, routerOptions: { maxParamLength: 2048 } });
  // PortOne's own SDK sends its JSON as text/plain, so each route parses its body whatever the content type.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'string' }, (_, text, done) => done(null, text));
  server.setErrorHandler((error: FastifyError, _, reply) => {
    if (error instanceof z.ZodError) return reply.code(400).send({ message: z.prettifyError(error) });
    if (error instanceof GatewayError) return reply.code(409).send({ code: error.code, message: error.message });
    return reply.code(error.statusCode ?? 500).send({ message: error.message });
  });

  serveProtocol(server, world, TOSS);
  serveProtocol(server, world, TOSS_PAYOUTS);
  serveProtocol(server, world, PORTONE);
  serveControl(server, world);
  serveBrowsers(server, world);
  return server;
}

function serveProtocol(server: FastifyInstance, world: World, protocol: Protocol): void {
  for (const route of protocol.routes) {
    server.route<{ Params: WireRequest['params'] }>({
      method: route.method,
      url: route.path,
      handler({ params, query, headers, body }, reply) {
        // The exchange may answer late, or never.
        reply.hijack();
        new Exchange(world, protocol, route, { params, query, headers, body: jsonOrText(body) }, reply.raw).run();
      },
    });
  }
}
