import { Socket } from 'node:net';
import { createConnection, type ConnectionOptions, type RowDataPacket } from 'mysql2';
import { describeError } from '../errors.js';
import type { Settings } from '../settings.js';
import { addressOf, urlPerHost, type Address } from './hosts.js';
import { dial, transportOptions } from './transport.js';

/** Not 0 on a replica, a secondary, or a primary that has been demoted. */
export const READ_ONLY = '@@read_only + @@innodb_read_only';

/** A search stands this long, so that a pool which fills, or retries, does not start one for each connection. */
const SEARCH_STANDS_MS = 1000;
const LONGEST_PROBE_MS = 2000;

/** What one host of `DATABASE_URL` said. Two routers can lead to the same `server`. */
export type Answer = { url: string } & (
  { role: 'writable' | 'read-only'; server: string } | { role: 'silent'; reason: string }
);

/** How any connection reaches the server that takes the writes. A single host is simply dialled. */
export function primaryOptions(settings: Settings): ConnectionOptions {
  if (urlPerHost(settings.DATABASE_URL).length === 1) return transportOptions(settings);
  const primary = new Primary(settings);
  return { ...transportOptions(settings), stream: ({ config }: { config: Address }) => primary.open(config) };
}

export function askEveryHost(settings: Settings): Promise<Answer[]> {
  return Promise.all(urlPerHost(settings.DATABASE_URL).map((url) => ask(url, settings)));
}

/** With no user or password, for messages. */
export function describeAnswer(answer: Answer): string {
  const { host } = new URL(answer.url);
  return answer.role === 'silent' ? `${host} does not answer (${answer.reason})` : `${host} is ${answer.role}`;
}

/** Throws unless exactly one server takes writes. Picking one of two would split the books between them. */
export function onlyWritable(answers: Answer[]): string {
  const writable = answers.flatMap((answer) => (answer.role === 'writable' ? answer : []));
  const { size } = new Set(writable.map(({ server }) => server));
  if (size === 1) return writable[0]!.url;
  const problem = size === 0 ? 'no host takes writes' : 'more than one server takes writes';
  throw new Error(`${problem}: ${answers.map(describeAnswer).join(', ')}`);
}

/**
 * Leads each new connection to the one of several hosts that takes writes. Nobody tells it of a failover: `Database`
 * closes a connection that fails, and the one that replaces it comes here.
 */
class Primary {
  private url: string | undefined;
  private search: Promise<string> | undefined;
  private searchStandsUntil = 0;
  private readonly sockets = new Set<Socket>();

  constructor(private readonly settings: Settings) {}

  /** mysql2 wants a socket at once, so it gets one that connects when the search has ended. */
  open(config: Address): Socket {
    const socket = new Socket();
    this.find().then(
      (url) => {
        if (socket.destroyed) return;
        this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
        // `config` is this connection's own, and TLS checks the certificate against the host in it.
        dial(Object.assign(config, addressOf(url)), socket);
      },
      (error: Error) => socket.destroy(error),
    );
    return socket;
  }

  private find(): Promise<string> {
    if (!this.search || performance.now() > this.searchStandsUntil) {
      this.searchStandsUntil = Infinity;
      this.search = this.look().finally(() => (this.searchStandsUntil = performance.now() + SEARCH_STANDS_MS));
    }
    return this.search;
  }

  private async look(): Promise<string> {
    // It keeps to its primary, so an old one that comes back writable does not draw it away.
    if (this.url && (await ask(this.url, this.settings)).role === 'writable') return this.url;
    const found = onlyWritable(await askEveryHost(this.settings));
    // A frozen server closes nothing, and each of its connections would cost one request its whole timeout.
    if (found !== this.url) for (const socket of this.sockets) socket.destroy();
    return (this.url = found);
  }
}

/** It names no database, which the first migration has yet to create. */
function ask(url: string, settings: Settings): Promise<Answer> {
  const socket = new Socket();
  const connection = createConnection({
    uri: new URL('/', url).href,
    ...transportOptions(settings),
    stream: () => dial(addressOf(url), socket),
  });
  return new Promise((resolve) => {
    const giveUp = (error: unknown): void => {
      resolve({ url, role: 'silent', reason: describeError(error) });
      socket.destroy();
    };
    const timer = setTimeout(giveUp, Math.min(settings.DATABASE_TIMEOUT_MS, LONGEST_PROBE_MS), new Error('timed out'));
    socket.once('close', () => clearTimeout(timer));
    connection.on('error', giveUp);
    connection.query<RowDataPacket[]>(`SELECT @@server_uuid AS server, ${READ_ONLY} AS readOnly`, (error, rows) => {
      if (error) return giveUp(error);
      const { server, readOnly } = rows[0] as { server: string; readOnly: number };
      resolve({ url, role: readOnly === 0 ? 'writable' : 'read-only', server });
      connection.end();
    });
  });
}
