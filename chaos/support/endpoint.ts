import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { LOOPBACK } from '../../src/cli/launcher/index.js';

/**
 * One address that is moved from server to server, as a managed database's writer endpoint is. What is open stays with
 * the old server, which is the harder case: a router, like Toxiproxy, would close it.
 */
export class Endpoint {
  url = '';
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.accept(client));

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

  protected relay(client: Socket, mysql: Socket): void {
    client.pipe(mysql).pipe(client);
  }

  private accept(client: Socket): void {
    const { hostname: host, port } = new URL(this.target);
    const mysql = connect({ host, port: Number(port), noDelay: true });
    // When either side goes, so does the other.
    const cut = () => [client, mysql].forEach((socket) => socket.destroy());
    for (const socket of [client, mysql]) {
      this.sockets.add(socket);
      socket.on('error', cut).on('close', () => (this.sockets.delete(socket), cut()));
    }
    this.relay(client, mysql);
  }
}
