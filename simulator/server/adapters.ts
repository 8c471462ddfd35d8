/** Tongbo's own adapters, which make each request and read each reply, with the simulated network for a socket. */
import type { Call, GatewayClient, Write } from '../../src/modules/payment/gateway/gateway-client.js';
import { Gateways } from '../../src/modules/payment/gateway/gateways.js';
import { unknown, type Reply } from '../../src/modules/payment/gateway/outcomes.js';
import { parseJson } from '../../src/modules/payment/gateway/wire.js';
import type { Log } from '../../src/platform/log.js';
import { Metrics } from '../../src/platform/metrics.js';
import type { Settings } from '../../src/platform/settings.js';
import type { GatewayName } from '../../src/sandbox/control/inputs.js';
import { decrypt, encrypt } from '../../src/sandbox/toss/encryption.js';
import type { HttpReply, HttpRequest } from '../gateway/network.js';
import type { World } from '../world.js';
import type { Instance } from './instance.js';

const READ_TRIES = 3;

export function simulatedGateways(world: World, instance: Instance, settings: Settings, log: Log): Gateways {
  const gateways = new Gateways(settings, instance.clock, log, new Metrics());
  const adapters = new Set(gateways.all().flatMap((gateway) => [gateway, gateway.billing?.gateway ?? gateway]));
  for (const { client } of [...adapters, ...gateways.payoutServices] as unknown as { client: GatewayClient }[]) {
    // With its pool closed, the real client cannot reach a socket. Only its reading of replies is used.
    void client.close();
    const simulated = new SimulatedClient(world, instance, client, settings.GATEWAY_TIMEOUT_MS);
    client.get = (call) => simulated.get(call);
    client.post = (call) => simulated.post(call);
    client.delete = (call) => simulated.delete(call);
  }
  return gateways;
}

class SimulatedClient implements Pick<GatewayClient, 'get' | 'post' | 'delete'> {
  constructor(
    private readonly world: World,
    private readonly instance: Instance,
    private readonly real: GatewayClient,
    private readonly timeoutMs: number,
  ) {}

  async post<T>(call: Write<T>): Promise<Reply<T>> {
    return this.breaker(call) ?? this.exchange('POST', call);
  }

  async delete<T>(call: Call<T>): Promise<Reply<T>> {
    return this.breaker(call) ?? this.exchange('DELETE', call);
  }

  async get<T>(call: Call<T>): Promise<Reply<T>> {
    const stopped = this.breaker(call);
    if (stopped) return stopped;
    for (let tries = 1; ; tries++) {
      const reply = await this.exchange('GET', call);
      if (reply.kind === 'done' || (reply.kind === 'error' && reply.status === 404) || tries === READ_TRIES)
        return reply;
    }
  }

  private breaker({ operation, gatewayOrderId }: Call<unknown>): Reply<never> | null {
    const open = this.world.faults.strikes('breaker open', `${operation} ${gatewayOrderId}`);
    return open ? unknown('circuit_open', 'The breaker is open') : null;
  }

  private async exchange<T>(method: HttpRequest['method'], call: Write<T>): Promise<Reply<T>> {
    const { world, instance, real } = this;
    const { gateway, authorization, encryption } = real['protocol'];
    const given = Object.entries(call.query ?? {}).filter(([, value]) => value !== undefined);
    // The adapter's own encryption waits for a thread, which the virtual clock cannot do, so the sandbox's stands in.
    const body =
      call.body &&
      (encryption ? encrypt(world.gateways, call.body).text : (JSON.parse(JSON.stringify(call.body)) as unknown));
    const request = {
      method,
      path: call.path,
      query: Object.fromEntries(given.map(([name, value]) => [name, String(value)])),
      headers: { authorization, 'idempotency-key': call.idempotencyKey, ...encryption?.headers },
      body,
    };
    if (instance.meetsFate()) await world.scheduler.sleep(0, instance);
    const reply = await new Promise<HttpReply>((resolve) => {
      const timeout = world.scheduler.after(this.timeoutMs, () => resolve(null), instance);
      world.network.send(gateway as GatewayName, request, (reply) => {
        timeout.run = null;
        instance.whenAwake(() => resolve(reply));
      });
    });
    if (!reply) return unknown('no_answer', 'No reply');
    const sealed = encryption && method === 'POST' && reply.status === 200;
    const json = sealed
      ? decrypt(world.gateways, { ...request, params: {}, body: reply.body })
      : parseJson(reply.body || (method === 'DELETE' ? '{}' : ''));
    return real['read'](reply.status, json, call.reply);
  }
}
