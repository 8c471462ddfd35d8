import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { findBinary, type Progress } from './binaries.js';
import { startChild } from './child.js';
import { freePort, LOOPBACK } from './ports.js';
import { startService, type PrivateService } from './service.js';

/** Starts a Redis that saves nothing: Tongbo keeps only locks there. */
export async function startRedis(progress: Progress = {}): Promise<PrivateService> {
  const redisServer = await findBinary('redis-server', progress);
  return startService(async (scratch) => {
    const port = await freePort();
    const password = randomBytes(16).toString('hex');
    // In a file, because every user can read a command line.
    const config = join(scratch, 'redis.conf');
    await writeFile(config, `bind ${LOOPBACK}\nport ${port}\nrequirepass ${password}\nsave ""\n`);
    return {
      url: `redis://:${password}@${LOOPBACK}:${port}`,
      async start() {
        const child = await startChild(redisServer, [config, '--dir', scratch]);
        await child.ready(() => once(connect(port, LOOPBACK).end(), 'close'), progress.signal);
        return child;
      },
    };
  });
}
