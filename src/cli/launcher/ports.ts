import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

export const LOOPBACK: string = '127.0.0.1';

/** A loopback port that nothing listens on: `preferred` if it can be had, else any. */
export async function freePort(preferred: number = 0): Promise<number> {
  const server = createServer();
  try {
    await once(server.listen(preferred, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (preferred === 0) throw error;
    return await freePort();
  } finally {
    await new Promise((resolve) => server.close(resolve));
  }
}
