/** The real Toxiproxy, and the faults that it puts on a link. */
import { join } from 'node:path';
import { Toxiproxy, type Proxy } from 'toxiproxy-node-client';
import { startChild } from '../../src/cli/launcher/child.js';
import { LOOPBACK } from '../../src/cli/launcher/index.js';
import { dockerAnswers } from '../../test/support/containers.js';
import { steadyPort } from './ports.js';
import { answers, cached, condaForge, run } from './tools.js';

const VERSION = '2.11.0';

/** Ends a fault. */
export type Heal = () => Promise<unknown>;

/** The way to one service. Its `url` is the service's own, with the proxy's port. */
export class Link {
  constructor(
    private readonly proxy: Proxy,
    readonly url: string,
  ) {}

  /** Delays every reply. */
  slow(latency: number): Promise<Heal> {
    return this.toxic('latency', 'downstream', { latency, jitter: 0 });
  }

  /** Requests arrive, and each connection is reset in place of its reply. */
  resetOnReply(): Promise<Heal> {
    return this.toxic('reset_peer', 'downstream', { timeout: 0 });
  }

  /** Connections stay open, and nothing arrives. */
  blackHole(): Promise<Heal> {
    return this.toxic('timeout', 'upstream', { timeout: 0 });
  }

  /** Closes every connection and refuses new ones. */
  async cut(): Promise<Heal> {
    const { listen, upstream } = this.proxy;
    await this.proxy.update({ listen, upstream, enabled: false });
    return () => this.proxy.update({ listen, upstream, enabled: true });
  }

  private async toxic(
    type: 'latency' | 'reset_peer' | 'timeout',
    stream: 'upstream' | 'downstream',
    attributes: object,
  ): Promise<Heal> {
    const toxic = await this.proxy.addToxic({ name: type, type, stream, toxicity: 1, attributes });
    return () => toxic.remove();
  }
}

export interface Network {
  link(name: string, url: string): Promise<Link>;
  /** Ends every fault. */
  heal(): Promise<void>;
  close(): Promise<unknown>;
}

export async function startToxiproxy(): Promise<Network> {
  const port = await steadyPort();
  const client = new Toxiproxy(`http://${LOOPBACK}:${port}`);
  const close = await launch(['-host', LOOPBACK, '-port', String(port)], () => client.getVersion());
  return {
    close,
    heal: () => client.reset(),
    async link(name, url) {
      const listen = `${LOOPBACK}:${await steadyPort()}`;
      const upstream = new URL(url).host;
      return new Link(await client.createProxy({ name, listen, upstream }), url.replace(upstream, listen));
    },
  };
}

async function launch(flags: string[], probe: () => Promise<unknown>): Promise<Network['close']> {
  const hasGo = await answers('go', ['version']);
  // A container reaches our services on loopback only in the host's network, which Docker has only on Linux.
  if (!hasGo && process.platform === 'linux' && (await dockerAnswers())) {
    const { GenericContainer, Wait } = await import('testcontainers');
    const container = await new GenericContainer(`ghcr.io/shopify/toxiproxy:${VERSION}`)
      .withNetworkMode('host')
      .withCommand(flags)
      .withWaitStrategy(Wait.forLogMessage('Starting Toxiproxy HTTP server'))
      .start();
    return () => container.stop();
  }
  const folder = await cached(`toxiproxy-${VERSION}`, async (GOBIN) => {
    const go = hasGo ? 'go' : join(await condaForge('go', 'go-nocgo'), 'bin/go');
    await run(go, ['install', `github.com/Shopify/toxiproxy/v2/cmd/server@v${VERSION}`], { GOBIN, CGO_ENABLED: '0' });
  });
  const child = await startChild(join(folder, 'server'), flags, { LOG_LEVEL: 'fatal' });
  await child.ready(probe);
  return () => child.stop('SIGKILL');
}
