/** Carries requests to the gateways and their replies back, and loses, delays and spoils them. */
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { Fault, GatewayName, Operation } from '../../src/sandbox/control/inputs.js';
import { PORTONE } from '../../src/sandbox/portone/protocol.js';
import { TOSS_PAYOUTS } from '../../src/sandbox/toss/payouts.js';
import { TOSS } from '../../src/sandbox/toss/protocol.js';
import { Exchange } from '../../src/sandbox/wire/exchange.js';
import type { Protocol, Route, WireRequest } from '../../src/sandbox/wire/protocol.js';
import type { World as Sandbox } from '../../src/sandbox/world.js';
import type { FaultName } from '../faults.js';
import { MINUTE, SECOND } from '../time/scheduler.js';
import type { World } from '../world.js';
import { orderNoOf } from './gateways.js';

/** Tongbo counts on a request landing within its gateway's approval window, of which the shortest is 10 minutes. */
const MAX_LATENESS_MS = 3 * MINUTE;

export interface HttpRequest {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  body: unknown;
}

/** Null for a connection that was cut. */
export type HttpReply = { status: number; body: string } | null;

export type SandboxFault = Pick<Fault, 'kind'> & Partial<Fault>;

/** The faults that the sandbox carries out, each in one of these ways. */
type Misdeeds = [FaultName, ...Fault['kind'][]][];
const ON_ANY_CALL: Misdeeds = [
  ['request lost', 'dropRequest', 'outage'],
  ['request held at the gateway', 'hold', 'actAfterRelease'],
  ['reply lost', 'dropReply', 'hang', 'badGateway'],
  ['error before acting', 'serverError'],
  ['error after acting', 'errorAfterActing'],
];
const ON_CANCELS: Misdeeds = [
  ...ON_ANY_CALL,
  ['cancel refused', 'refuse'],
  ['cancel pending', 'cancelPending'],
  ['cancel failed', 'cancelFailed'],
  ['cancel short', 'cancelShort'],
];

const PROTOCOLS: Record<GatewayName, Protocol> = { toss: TOSS, portone: PORTONE };
const PATTERNS = new Map(
  [...TOSS.routes, ...TOSS_PAYOUTS.routes, ...PORTONE.routes].map((route) => [
    route,
    new RegExp(`^${route.path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`),
  ]),
);

export class Network {
  /** For each order, how many of its cancels came out one won short. */
  readonly shortCancels = new Map<string, number>();
  private readonly underWay = new Map<string, number>();
  private readonly armed = new Map<string, SandboxFault[]>();
  private readonly inFlight = new Set<string>();

  private outage: { gateway: GatewayName; until: number; only: Operation | null } | null = null;

  constructor(private readonly world: World) {}

  /** For that long, no call reaches the gateway, or none of one kind. */
  cutOff(gateway: GatewayName, forMs: number, only: Operation | null): void {
    this.outage = { gateway, until: this.world.scheduler.now + forMs, only };
  }

  /** Has the order's next calls of that kind meet these faults, one each. */
  arm(orderNo: string, operation: Operation, faults: SandboxFault[]): void {
    this.armed.set(`${operation} ${orderNo}`, faults);
  }

  /** Whether a request about the order has yet to be carried out. */
  isBusyWith(orderNo: string): boolean {
    return (this.underWay.get(orderNo) ?? 0) > 0;
  }

  /** A request that has left goes on even if its sender dies. `onReply` is called once at most. */
  send(gateway: GatewayName, http: HttpRequest, onReply: (reply: HttpReply) => void): void {
    const { dice, faults, scheduler, gateways, trace } = this.world;
    const protocol = http.path.startsWith('/v2/') ? TOSS_PAYOUTS : PROTOCOLS[gateway];
    const { route, request } = routeOf(protocol, http);
    const { operation, orderId } = route.identify(gateways, request);
    const orderNo = orderNoOf(orderId ?? '');
    const call = `${operation} ${orderNo}`;
    const delayMs = (fault: FaultName): number =>
      faults.strikes(fault, call) ? dice.int(SECOND, MAX_LATENESS_MS) : dice.int(10, 200);

    const later = (afterMs: number, act: () => void): void => {
      this.underWay.set(orderNo, (this.underWay.get(orderNo) ?? 0) + 1);
      scheduler.after(afterMs, () => {
        this.underWay.set(orderNo, this.underWay.get(orderNo)! - 1);
        act();
      });
    };
    const reply = (sent: HttpReply): void => {
      trace?.add(`${call} ${http.headers['idempotency-key'] ?? ''} -> ${describe(sent)}`);
      scheduler.after(delayMs('reply late'), () => onReply(sent));
    };

    const lateMs = delayMs('request late');
    later(lateMs, () => {
      const fault = this.faultFor(gateway, operation, orderNo);
      // These are the parts of a sandbox and of a socket that one exchange uses.
      const hold = (_: unknown, release: () => void): void => later(dice.int(1, MAX_LATENESS_MS - lateMs), release);
      const sandbox = {
        processor: gateways,
        inFlight: this.inFlight,
        faults: { take: () => fault, hold, lookupAnswered: ignore },
        chaos: NO_CHAOS,
        calls: NO_LOG,
      };
      const socket = {
        writeHead: (status: number) => ({ end: (body: string) => reply({ status, body }) }),
        destroy: () => reply(null),
      };
      new Exchange(sandbox as unknown as Sandbox, protocol, route, request, socket as unknown as ServerResponse).run();
    });
  }

  private faultFor(gateway: GatewayName, operation: Operation, orderNo: string): SandboxFault | undefined {
    const { outage, world } = this;
    const { dice, faults, scheduler } = world;
    const isDown = outage?.gateway === gateway && scheduler.now < outage.until;
    if (isDown && (outage.only ?? operation) === operation) return { kind: 'dropRequest' };
    const call = `${operation} ${orderNo}`;
    if (!this.armed.get(call)?.length && faults.strikes('errors in a row', call)) {
      this.arm(orderNo, operation, Array<SandboxFault>(dice.int(3, 7)).fill({ kind: 'serverError' }));
    }
    const armed = this.armed.get(call)?.shift();
    if (armed) return armed;

    const struck = (operation === 'cancel' ? ON_CANCELS : ON_ANY_CALL).find(([name]) => faults.strikes(name, call));
    if (!struck) return undefined;
    const [name, ...kinds] = struck;
    if (name === 'cancel short') this.shortCancels.set(orderNo, (this.shortCancels.get(orderNo) ?? 0) + 1);
    return { kind: dice.pick(kinds) };
  }
}

const ignore = (): undefined => undefined;
const NO_CHAOS = { fault: ignore };
const NO_LOG = { add: ignore };

function routeOf({ routes }: Protocol, http: HttpRequest): { route: Route; request: WireRequest } {
  const { method, path, query, headers, body } = http;
  for (const route of routes) {
    const match = route.method === method && PATTERNS.get(route)!.exec(path);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(
      ([name, value]) => [name, decodeURIComponent(value)] as const,
    );
    return { route, request: { params: Object.fromEntries(params), query, headers, body } };
  }
  throw new Error(`The sandbox has no route for ${method} ${path}`);
}

function describe(reply: HttpReply): string {
  if (!reply) return 'cut';
  return `${reply.status} ${/"(?:code|status|type)":"(?!NORMAL)(\w+)"/.exec(reply.body)?.[1] ?? ''}`;
}
