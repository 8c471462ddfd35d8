import type { ServerResponse } from 'node:http';
import type { CallRecord } from '../control/api.js';
import type { Fault } from '../control/inputs.js';
import type { World } from '../world.js';
import { GatewayError, Page, PlainText, type Protocol, type Route, type WireRequest } from './protocol.js';

interface Reply {
  status: number;
  body: string;
  type?: string;
}

function proxyPage(status: number, title: string): Reply {
  return { status, body: `<html><body><h1>${status} ${title}</h1></body></html>`, type: 'text/html' };
}

/** One call to a gateway's API, from credentials through faults and idempotency to the answer or the lack of one. */
export class Exchange {
  private readonly call: CallRecord;
  /** Neither gateway compares bodies, so a reused key gets the answer to another request. */
  private readonly scope: string | null;
  private fault: Fault | undefined;

  constructor(
    private readonly world: World,
    private readonly protocol: Protocol,
    private readonly route: Route,
    private readonly request: WireRequest,
    private readonly response: ServerResponse,
  ) {
    const key = route.method === 'POST' ? (request.headers['idempotency-key']?.toString() ?? null) : null;
    const ignored = key === null || world.processor.switches.ignoreIdempotencyKeys;
    this.scope = ignored ? null : [route.path, ...Object.values(request.params), key].join('\n');
    this.call = {
      gateway: protocol.gateway,
      ...route.identify(world.processor, request),
      // PortOne's quotes are the header's syntax, not part of the key.
      idempotencyKey: key?.replace(/^"(.*)"$/, '$1') ?? null,
      body: request.body ?? null,
      status: null,
      replayed: false,
      fault: null,
    };
  }

  run(): void {
    const { world, call, scope } = this;
    const refusal = this.refusalAtTheDoor();
    if (!refusal) this.fault = world.faults.take(call, () => this.pageNumber()) ?? world.chaos.fault();
    call.fault = this.fault?.kind ?? null;
    world.calls.add(call);

    if (refusal) return this.send(refusal);
    if (this.fault?.kind === 'outage') return this.send(proxyPage(503, 'Service Unavailable'));
    if (this.fault?.kind === 'dropRequest') return this.cut();
    if (scope !== null && world.inFlight.has(scope)) {
      const message = 'A request with this idempotency key is still being processed.';
      return this.send(this.failure(new GatewayError(this.protocol.codes.inFlight, message, 409)));
    }
    if (scope !== null) world.inFlight.add(scope);
    if (this.fault) this.misbehave(this.fault);
    else this.send(this.act());
  }

  private misbehave(fault: Fault): void {
    const { faults, timers } = this.world;
    switch (fault.kind) {
      case 'delay':
        return timers.after(fault.delayMs, () => this.send(this.act()));
      case 'hold':
        return faults.hold(this.call, () => this.send(this.act()));
      case 'dropReply':
        this.act();
        return this.cut();
      case 'hang':
        this.act();
        return faults.hold(this.call, () => this.cut());
      case 'badGateway':
        this.act();
        return this.send(proxyPage(502, 'Bad Gateway'));
      case 'errorAfterActing':
        this.act();
        return this.send(this.failure('The sandbox was told to fail after acting.'));
      case 'actAfterRelease':
      case 'actAfterLookup':
        faults.hold(this.call, () => this.act());
        return this.cut();
      case 'alter':
        return this.send(this.altered(this.act(), fault));
      default:
        // The other faults change what the gateway does, not how its answer travels.
        return this.send(this.act());
    }
  }

  private refusalAtTheDoor(): Reply | undefined {
    const { headers } = this.request;
    try {
      this.protocol.admit(this.world.processor, headers, this.scope && String(headers['idempotency-key']));
      this.route.admit?.(this.world.processor);
      return undefined;
    } catch (error) {
      return this.failure(error);
    }
  }

  /** Reading a list changes nothing, so it can be read just to learn which page is asked for. */
  private pageNumber(): number | undefined {
    if (this.route.method !== 'GET') return undefined;
    try {
      const answer = this.route.handle(this.world.processor, this.request);
      return answer instanceof Page ? answer.number : undefined;
    } catch {
      return undefined;
    }
  }

  private act(): Reply {
    const { scope } = this;
    if (scope === null) return this.execute();
    const { processor, inFlight } = this.world;
    inFlight.delete(scope);
    const stored = processor.book.replies.get(scope);
    if (stored && stored.expiresAt > processor.now()) {
      this.call.replayed = true;
      return stored;
    }
    const reply = this.execute();
    const { status } = reply;
    const { replayRefusals, replayServerErrors } = processor.switches;
    if (status < 400 || (status < 500 ? replayRefusals : replayServerErrors)) {
      const expiresAt = processor.now() + this.protocol.idempotencyLifetimeMs;
      processor.book.write({ reply: { scope, expiresAt, ...reply } });
    }
    return reply;
  }

  private execute(): Reply {
    const injected = this.injectedError();
    if (injected) return this.failure(injected);
    try {
      const answer = this.route.handle(this.world.processor, this.request, this.fault);
      if (answer instanceof PlainText) return { status: 200, body: answer.text, type: 'text/plain' };
      return { status: 200, body: JSON.stringify(answer instanceof Page ? answer.body : answer) };
    } catch (error) {
      return this.failure(error);
    }
  }

  private injectedError(): GatewayError | undefined {
    if (!this.fault) return undefined;
    const { kind, code, status } = this.fault;
    const { codes } = this.protocol;
    const { operation } = this.call;
    if (kind === 'serverError') {
      return new GatewayError(code ?? codes.serverError, 'The sandbox was told to fail this request.', status ?? 500);
    }
    // A declined approval changes the payment, so its route sees to it.
    if (kind !== 'refuse' && (kind !== 'decline' || operation === 'approve')) return undefined;
    const usual = operation === 'cancel' ? codes.cancelRefused : codes.refused;
    return new GatewayError(code ?? usual, 'The sandbox was told to refuse this request.', status);
  }

  private failure(error: unknown): Reply {
    const { status, body } = this.protocol.envelope(
      error instanceof GatewayError ? error : new GatewayError(this.protocol.codes.serverError, String(error), 500),
    );
    return { status, body: JSON.stringify(body) };
  }

  private altered(reply: Reply, fault: Fault): Reply {
    if (reply.status !== 200 || reply.type === 'text/plain') return reply;
    const body: unknown = JSON.parse(reply.body);
    this.protocol.alter(body, this.call.operation, fault);
    return { status: 200, body: JSON.stringify(body) };
  }

  private send({ status, body, type = 'application/json; charset=utf-8' }: Reply): void {
    if (this.response.destroyed) return;
    this.call.status = status;
    this.response.writeHead(status, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body);
    if (this.call.operation === 'lookup') this.world.faults.lookupAnswered(this.call);
  }

  private cut(): void {
    this.response.destroy();
  }
}
