import { Refusal } from '../../src/platform/errors.js';
import type { Settings } from '../../src/platform/settings.js';
import type { Fields } from '../storage/rows.js';
import type { Slot } from '../storage/store.js';
import { MINUTE, SECOND } from '../time/scheduler.js';
import type { World } from '../world.js';
import { Instance } from './instance.js';
import { drawSettings } from './settings.js';

const INSTANCES = 2;

/** The instances behind their load balancer. One that dies is started again. */
export class Cluster {
  readonly settings: Settings;
  private readonly instances: Instance[] = [];
  private downUntil = 0;

  constructor(private readonly world: World) {
    this.settings = drawSettings(world);
    for (let place = 0; place < INSTANCES; place++) this.start(place);
    world.store.watchers.push((changed) => {
      for (const slot of changed) {
        const row = slot.committed;
        if (row?.dueAt) this.pollAfter((row.dueAt as Date).getTime() - world.scheduler.now, slot, row, SECOND);
      }
    });
  }

  /** Has some instance do the work. If that dies, or the work throws anything but a refusal, no answer comes. */
  serve<T>(what: string, work: (server: Instance) => Promise<T>, onAnswer: (answer: T | Refusal) => unknown): void {
    const server = this.any();
    server.whenAwake(() => {
      this.world.trace?.add(`${server.name} gets ${what}`);
      work(server).then(onAnswer, (error: unknown) =>
        error instanceof Refusal ? onAnswer(error) : this.world.reportError(what, error),
      );
    });
  }

  /** Kills every instance, and starts none for that long. */
  stopFor(forMs: number): void {
    this.downUntil = this.world.scheduler.now + forMs;
    for (const instance of this.instances) if (!instance.dead) instance.crash();
  }

  /** For callers who would otherwise knock all through such a stop. */
  async whenUp(): Promise<void> {
    if (this.downForMs > 0) await this.world.scheduler.sleep(this.downForMs);
  }

  private get downForMs(): number {
    return Math.max(this.downUntil - this.world.scheduler.now, 0);
  }

  private any(): Instance {
    const alive = this.instances.filter(({ dead }) => !dead);
    return this.world.dice.pick(alive.length > 0 ? alive : this.instances);
  }

  private start(place: number): void {
    const { world } = this;
    const startAfter = (waitMs: number): unknown =>
      world.scheduler.after(waitMs + world.dice.int(SECOND, 20 * SECOND), () => this.start(place));
    if (this.downForMs > 0) return void startAfter(this.downForMs);
    const restart = (): unknown => startAfter(0);
    this.instances[place] = new Instance(world, `instance ${place + 1}`, this.settings, restart);
  }

  /** Until the row changes, which a claim does too. A poll can miss it, as when the instance's clock is behind. */
  private pollAfter(delayMs: number, slot: Slot, row: Fields, againMs: number): void {
    const { scheduler, dice } = this.world;
    const table = slot.table.description;
    if (!this.instances[0]!.jobs.jobFor(table, row)) return;
    scheduler.after(delayMs + dice.int(0, this.settings.JOB_POLL_MS), () => {
      if (slot.committed !== row) return;
      if (this.downForMs > 0) return this.pollAfter(this.downForMs, slot, row, againMs);
      const server = this.any();
      const { jobs } = server;
      const fail = (error: unknown): void => this.world.reportError(`a poll of ${table.name}`, error);
      server.whenAwake(() => void jobs.poll(jobs.jobFor(table, row)!).catch(fail));
      this.pollAfter(againMs, slot, row, Math.min(2 * againMs, MINUTE));
    });
  }
}
