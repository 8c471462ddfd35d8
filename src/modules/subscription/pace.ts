import { Injectable } from '@nestjs/common';
import { Heartbeat } from '../../platform/jobs/heartbeat.js';
import { Gateways, type GatewayName } from '../payment/index.js';

/** Turns are handed out in small batches, because a timer for each would be too coarse at hundreds a second. */
const BATCH_MS = 50;
const COUNT_WORKERS_EVERY_MS = 10_000;

interface Lane {
  waiting: (() => void)[];
  /** Turns that are earned and not yet handed out. */
  credit: number;
}

/** Keeps renewals within each gateway's rate limit, of which every worker takes an equal part. */
@Injectable()
export class Pace {
  private readonly lanes = new Map<GatewayName, Lane>();

  constructor(
    private readonly gateways: Gateways,
    private readonly heartbeat: Heartbeat,
  ) {}

  /** Resolves when a charge may begin. */
  turn(gateway: GatewayName): Promise<void> {
    const busy = this.lanes.get(gateway);
    if (busy) return new Promise((resolve) => busy.waiting.push(resolve));
    const lane = { waiting: [], credit: 0 };
    this.lanes.set(gateway, lane);
    void this.serve(gateway, lane);
    return Promise.resolve();
  }

  /** Ends once a turn is earned and nobody wants it, so that the next charge need not wait. */
  private async serve(gateway: GatewayName, lane: Lane): Promise<void> {
    const limit = this.gateways.find(gateway)?.billing?.chargesPerSecond ?? Infinity;
    let workers = 1;
    for (let waitedMs = 0; lane.credit < 1; waitedMs += BATCH_MS) {
      if (waitedMs % COUNT_WORKERS_EVERY_MS === BATCH_MS) workers = await this.countWorkers(workers);
      await new Promise((resolve) => setTimeout(resolve, BATCH_MS));
      lane.credit += (limit / workers) * (BATCH_MS / 1000);
      for (; lane.credit >= 1 && lane.waiting.length > 0; lane.credit--) lane.waiting.shift()?.();
    }
    this.lanes.delete(gateway);
  }

  private countWorkers(otherwise: number): Promise<number> {
    return this.heartbeat.hosts().then(
      (hosts) => Math.max(hosts.length, 1),
      () => otherwise,
    );
  }
}
