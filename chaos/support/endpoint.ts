import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { LOOPBACK } from '../../src/cli/launcher/index.js';

/**
 * One address that is moved from server to server, as a managed database's writer endpoint is. What is open stays with
 * the old server, which is the harder case: a router, like Toxiproxy, would close it.
 */
export class Endpoint {
  url = '';
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.relay(client));

  constructor(private target: string) {}

  async start(): Promise<this> {
    await once(this.server.listen(0, LOOPBACK), 'listening');
    const { port } = this.server.address() as AddressInfo;
    this.url = this.target.replace(new URL(this.target).host, `${LOOPBACK}:${port}`);
    return this;
  }

  moveTo({ url }: { url: string }): void {
    this.target = url;
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private relay(client: Socket): void {
    const { hostname: host, port } = new URL(this.target);
    const mysql = connect({ host, port: Number(port), noDelay: true });
    this.sockets.add(client);
    pipeline(client, mysql, client, () => this.sockets.delete(client));
  }
}
