import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { column } from '../database/table.js';
import type { Sql, Transaction } from '../database/transaction.js';
import { notFound } from '../errors.js';
import { newId } from '../ids.js';
import { Jobs } from '../jobs/jobs.js';
import type { Job, Loop } from '../jobs/loop.js';
import { Log } from '../log.js';
import { DAY_MS } from '../seoul.js';
import { Settings } from '../settings.js';
import { outboxDeliveries, outboxEvents } from '../tables.js';
import { currentTrace } from '../tracing/spans.js';
import {
  readEvent,
  storedEventColumns,
  UnreadableEvent,
  type Envelope,
  type EventType,
  type Subject,
} from './event.js';
import { eventWrite } from './event-write.js';
import { Feed } from './feed.js';
import { GroupSender } from './group-sender.js';
import { Line } from './line.js';
import type { Audience, Listener, ListenerGroup, LocalListener, RemoteListener } from './listener.js';
import { Relay } from './relay.js';
import { Retries } from './retries.js';
import { Sender, type Services } from './sender.js';
import { Subscriptions } from './subscriptions.js';

/** How long the relay lets new events gather. One batch costs about as much as one event. */
const GATHER_MS = 100;
/** A batch of this size suggests a backlog, which is drained without a pause. */
const BACKLOG_SIZE = 100;
const CATCH_UP_TRIES = 10;
const PURGE_BATCH_SIZE = 2000;

/** The event bus. An event is a row written in the business transaction, with a delivery row for each listener. */
@Injectable()
export class Outbox implements OnModuleInit {
  private readonly local: LocalListener[] = [];
  /** The remote listeners that this process has the settings for. */
  private readonly remote: RemoteListener[] = [];
  /** Every remote listener that exists, by name. */
  private readonly offered = new Map<string, Audience>();
  private readonly groups = new Map<string, { audience: Audience; sender: GroupSender }>();
  private readonly loops = new Map<string, Loop>();

  constructor(
    private readonly db: Database,
    private readonly relay: Relay,
    private readonly line: Line,
    private readonly retries: Retries,
    private readonly subscriptions: Subscriptions,
    private readonly feed: Feed,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-events',
      next: (now) => new Date(now.getTime() + 3_600_000),
      run: async () => {
        await this.line.mend();
        await this.purge();
      },
    });
  }

  /** Call from `onModuleInit`. Each listener has a loop of its own, so a slow one delays no other. */
  listen<E extends EventType>(typed: Listener<E>): void {
    const listener = typed as unknown as Listener;
    if ('send' in listener) {
      this.runSender(listener.name, (services, wake) => new Sender(listener, services, wake));
      this.remote.push(listener);
      this.offer(listener);
    } else {
      this.run(listener.name, { step: () => this.relay.step(listener) });
      this.local.push(listener);
    }
  }

  /** Call from `onModuleInit`, in every process. */
  listenForGroup(group: ListenerGroup): void {
    const sender = this.runSender(group.name, (services, wake) => new GroupSender(group, services, wake));
    this.groups.set(group.name, { audience: group, sender });
  }

  /**
   * Names a remote listener, whatever this process's settings are. It gets deliveries from every process once a server
   * that does `listen` for it has started.
   */
  offer(audience: Audience): void {
    this.offered.set(audience.name, audience);
  }

  /** Switches on the remote listeners that this server has. Call it before the jobs start, and not in a command. */
  async subscribe(): Promise<void> {
    for (const listener of this.remote) await this.subscriptions.add(listener);
  }

  /** Switches a remote listener off, and returns how many deliveries that dropped. */
  async unsubscribe(listener: string): Promise<number> {
    if (!this.offered.has(listener)) {
      const choices = [...this.offered.keys()].sort().join(' and ');
      throw notFound('LISTENER_NOT_FOUND', `Only ${choices} can be switched off, not ${listener}.`);
    }
    return this.subscriptions.remove(listener);
  }

  publish<Data>(tx: Transaction, { type }: EventType<string, Data>, subject: Subject, data: Data): void {
    const occurredAt = this.clock.now();
    const stream = 'stream' in subject ? subject.stream : subject.orderNo;
    const reference = 'reference' in subject ? subject.reference : null;
    const hears = ({ events }: Audience): boolean => events.some((event) => event.type === type);
    const local = names(this.local.filter((listener) => hears(listener) && (listener.wants?.({ type, data }) ?? true)));
    const groups = [...this.groups.values()].map(({ audience }) => audience);
    const remote = names([...this.offered.values(), ...groups].filter(hears));

    const orderNo = subject.orderNo ?? null;
    const event = { id: newId(), type, stream, orderNo, reference, occurredAt, traceparent: currentTrace() };
    tx.queueMergeable(eventWrite({ ...event, data: data as object, position: null }, { local, remote }));
    const woken = [...local, ...remote.filter((name) => this.groups.get(name)?.sender.inUse ?? true)];
    tx.afterCommit(() => woken.forEach((name) => this.loops.get(name)?.wake(GATHER_MS)));
  }

  /** Has this instance's listeners look for due events now. */
  wake(): void {
    for (const loop of this.loops.values()) loop.wake();
  }

  /** Those that this process can run. */
  listeners(): string[] {
    return [...this.loops.keys()];
  }

  /** The local ones, those that are switched on, and any other that has deliveries left. */
  async everyListener(): Promise<string[]> {
    const rows = await this.db.query(
      outboxDeliveries.pick('listener'),
      'SELECT DISTINCT listener FROM outbox_deliveries',
    );
    const withRows = rows.map(({ listener }) => listener);
    return [...new Set([...this.localListeners(), ...(await this.subscriptions.names()), ...withRows])];
  }

  /** The listeners that write to our own tables, as opposed to those that send events out. */
  localListeners(): string[] {
    return names(this.local);
  }

  /**
   * The events that a local listener has yet to handle, dead letters included, oldest first. One that cannot be read
   * is left out, as the listener will never handle it.
   */
  async undelivered<E extends Envelope>(sql: Sql, listener: string): Promise<E[]> {
    const types = this.local.find(({ name }) => name === listener)?.events ?? [];
    const stored = await sql.query(
      storedEventColumns,
      `SELECT e.id, e.type, e.occurredAt, e.orderNo, e.reference, e.sequence, e.data, d.stream
       FROM outbox_deliveries d JOIN outbox_events e USING (sequence) WHERE d.listener = ? ORDER BY d.sequence`,
      [listener],
    );
    return stored.flatMap((event) => {
      try {
        return [readEvent(types, event) as E];
      } catch (error) {
        if (error instanceof UnreadableEvent) return [];
        throw error;
      }
    });
  }

  /** The orders that events have been about since that id was made. It reads back from the newest, and no further. */
  async orderNosSince(sql: Sql, id: string): Promise<string[]> {
    const [before] = await sql.select(
      outboxEvents,
      { id: { lte: id } },
      { columns: ['sequence'], index: 'PRIMARY', orderBy: ['sequence'], descending: true, limit: 1 },
    );
    const rows = await sql.query(
      { orderNo: column.text() },
      'SELECT DISTINCT orderNo FROM outbox_events FORCE INDEX (PRIMARY) WHERE sequence > ? AND orderNo IS NOT NULL',
      [before?.sequence ?? 0],
    );
    return rows.map(({ orderNo }) => orderNo);
  }

  /** How many events the in-process listeners have yet to handle, dead letters included. */
  async countUndelivered(sql: Sql): Promise<number> {
    const count = 'SELECT COUNT(DISTINCT sequence) AS count FROM outbox_deliveries WHERE listener IN (?)';
    const [row] = await sql.query({ count: column.bigint() }, count, [this.localListeners()]);
    return row?.count ?? 0;
  }

  /** Runs the named local listeners until they have nothing due, for a caller that needs their tables up to date. */
  async catchUp(...listeners: string[]): Promise<void> {
    const [latest] = await this.db.query(
      { sequence: column.bigint().orNull() },
      'SELECT MAX(sequence) AS sequence FROM outbox_events',
    );
    // Another relay may be holding a batch, which is waited for, but not for ever.
    for (let tries = 1; tries <= CATCH_UP_TRIES; tries++) {
      await this.jobs.runDue(...listeners.map((name) => `relay:${name}`));
      let behind = false;
      for (const name of listeners) behind ||= await this.line.hasWork(name, latest?.sequence ?? 0);
      if (!behind) return;
      await sleep(10 * tries);
    }
  }

  /** An earlier event is purged once no listener needs it. */
  keptSince(): Date {
    return this.clock.after(-this.settings.EVENT_RETENTION_DAYS * DAY_MS);
  }

  private run(listener: string, work: Pick<Job, 'step' | 'settle'>): void {
    const gather = { belowCount: BACKLOG_SIZE, forMs: GATHER_MS };
    this.loops.set(listener, this.jobs.loop({ name: `relay:${listener}`, gather, ...work }));
  }

  private runSender<S extends Sender | GroupSender>(
    name: string,
    make: (services: Services, wake: () => void) => S,
  ): S {
    const { db, line, retries, clock, log } = this;
    const sender = make({ db, line, retries, clock, log }, () => this.loops.get(name)?.wake());
    this.run(name, { step: () => sender.step(), settle: () => sender.settle() });
    return sender;
  }

  private async purge(): Promise<void> {
    const cutOff = this.keptSince();
    // Events are numbered in order of time, so the old ones are at the front, and no index on time is needed.
    for (let after = 0; ;) {
      const page = await this.db.select(
        outboxEvents,
        { sequence: { gt: after } },
        { columns: ['sequence', 'occurredAt'], orderBy: ['sequence'], limit: PURGE_BATCH_SIZE },
      );
      const last = page.findLast((event) => event.occurredAt < cutOff);
      if (!last) return;
      const needed = await this.db.select(
        outboxDeliveries,
        { listener: { in: await this.everyListener() }, sequence: { gt: after, lte: last.sequence } },
        { columns: ['sequence'], index: 'by_age' },
      );
      const kept = new Set(needed.map(({ sequence }) => sequence));
      const old = page.filter(({ sequence, occurredAt }) => occurredAt < cutOff && !kept.has(sequence));
      await this.feed.purge(old.map(({ sequence }) => sequence));
      after = last.sequence;
    }
  }
}

function names(audiences: Audience[]): string[] {
  return audiences.map(({ name }) => name);
}
