import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Refusal } from '../errors.js';
import { ProblemFilter } from './problem.js';

/** For a body of at most 1 MiB. An operator's upload has the server's longer `requestTimeout` instead. */
const BODY_DEADLINE_MS = 15_000;
/** How long into a drain a client may still be sending. Its request has changed nothing yet, and can be sent again. */
const DRAIN_GRACE_MS = 5000;
const SWEEP_MS = 250;

interface Exchange {
  reply: FastifyReply;
  startedAt: number;
}

/** Hangs up on clients that stall, so that none can hold a connection or a shutdown for as long as it likes. */
export function cutOffSlowClients(fastify: FastifyInstance): void {
  /** Each open connection, with its latest request. */
  const connections = new Map<Socket, Exchange | null>();
  let drainingSince = Infinity;

  fastify.server.on('connection', (socket: Socket) => {
    connections.set(socket, null);
    socket.once('close', () => connections.delete(socket));
  });
  fastify.addHook('onRequest', ({ raw: { socket } }, reply, done) => {
    if (connections.has(socket)) connections.set(socket, { reply, startedAt: performance.now() });
    done();
  });
  fastify.addHook('preClose', (done) => {
    drainingSince = performance.now();
    done();
  });

  const sweep = (): void => {
    const now = performance.now();
    // Node closes only what is idle when a drain begins. A connection that was busy would wait out its keep-alive.
    if (now >= drainingSince) fastify.server.closeIdleConnections();
    for (const [socket, exchange] of connections) {
      if (now - drainingSince > DRAIN_GRACE_MS && !isBeingAnswered(exchange)) socket.destroy();
      else if (exchange && isLate(exchange, now)) refuse(exchange.reply, socket);
    }
  };
  fastify.server.once('listening', () => {
    const sweeper = setInterval(sweep, SWEEP_MS).unref();
    fastify.server.once('close', () => clearInterval(sweeper));
  });
}

function isBeingAnswered(exchange: Exchange | null): boolean {
  return exchange !== null && exchange.reply.request.raw.complete && !exchange.reply.raw.writableFinished;
}

function isLate({ reply, startedAt }: Exchange, now: number): boolean {
  const isUpload = reply.request.body instanceof Readable && !reply.sent;
  return !reply.request.raw.complete && !isUpload && now - startedAt > BODY_DEADLINE_MS;
}

function refuse(reply: FastifyReply, socket: Socket): void {
  if (reply.sent) return void socket.destroy();
  const detail = `The body did not arrive within ${BODY_DEADLINE_MS / 1000} seconds.`;
  ProblemFilter.send(new Refusal('timed_out', 'REQUEST_TIMEOUT', detail), reply.header('connection', 'close'));
}
