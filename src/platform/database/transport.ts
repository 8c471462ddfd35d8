import { readFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { ConnectionOptions } from 'mysql2';
import { describeError, StartupError } from '../errors.js';
import type { Settings } from '../settings.js';
import type { Address } from './hosts.js';

/** How every connection reaches MySQL. */
export function transportOptions(settings: Settings): ConnectionOptions {
  // Without TLS the network is trusted with every row, and so with the key under which MySQL takes the password.
  if (!settings.DATABASE_TLS) return { allowPublicKeyRetrieval: true };
  const ca = settings.DATABASE_TLS_CA_FILE && readAuthority(settings.DATABASE_TLS_CA_FILE);
  return {
    ssl: { ca, verifyIdentity: settings.DATABASE_TLS_VERIFY === 'identity' },
    stream: ({ config }: { config: Address }) => dial(config, new Socket()),
  };
}

function readAuthority(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new StartupError(`Cannot read DATABASE_TLS_CA_FILE: ${describeError(error)}`);
  }
}

/**
 * For a host given by IP address, mysql2 tells Node no name, and Node then checks the certificate against `localhost`.
 * Node's fallback before that is the socket's `_host`, which it sets only after a DNS lookup, so we set it ourselves.
 */
export function dial({ host, port }: Address, socket: Socket): Socket {
  return Object.assign(socket.connect({ host, port }).setNoDelay().setKeepAlive(true), { _host: host });
}
