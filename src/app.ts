import 'reflect-metadata';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { DataSource } from 'typeorm';
import { MODULES } from './modules.js';
import { ClockCheck } from './platform/clock-check.js';
import { SystemClock, type Clock } from './platform/clock.js';
import { createDataSource, type SealedColumn } from './platform/database/data-source.js';
import { applyMigrations, openMigrated } from './platform/database/migrations.js';
import { describeError, StartupError } from './platform/errors.js';
import { describeApi, serveReference } from './platform/http/openapi.js';
import { configureHttp, createAdapter } from './platform/http/server.js';
import { Heartbeat } from './platform/jobs/heartbeat.js';
import { Jobs } from './platform/jobs/jobs.js';
import { KeyCheck } from './platform/sealing/key-check.js';
import { Log } from './platform/log.js';
import { Outbox } from './platform/outbox/outbox.js';
import { PlatformModule } from './platform/platform.module.js';
import { platformSchema } from './platform/schema.js';
import type { Settings } from './platform/settings.js';
import { EXAMPLES, FIRST_TAGS } from './reference.js';

export interface Server {
  url: string;
  app: NestFastifyApplication;
  /** Finishes the requests and the background work that have begun, up to a deadline, then lets go of everything. */
  close(): Promise<void>;
}

/** On top of `GATEWAY_TIMEOUT_MS`, so that a call that has just been sent can still be answered and booked. */
const DRAIN_MARGIN_MS = 10_000;

const SCHEMAS = [platformSchema, ...MODULES.flatMap(({ schema }) => schema ?? [])];

export const SEALED_COLUMNS: SealedColumn[] = SCHEMAS.flatMap(({ sealed }) => sealed ?? []);

class AppModule {}

function dataSourceFor(settings: Settings): DataSource {
  return createDataSource(settings, SCHEMAS);
}

/** Wires the application together without touching the network. */
export async function createApp(
  settings: Settings,
  clock: Clock = new SystemClock(),
  dataSource: DataSource = dataSourceFor(settings),
): Promise<NestFastifyApplication> {
  const imports = [PlatformModule.with(settings, clock, dataSource), ...MODULES.map(({ module }) => module)];
  const app = await NestFactory.create<NestFastifyApplication>(
    { module: AppModule, imports },
    createAdapter(settings),
    {
      logger: false,
      abortOnError: false,
      bodyParser: false,
    },
  );
  await configureHttp(app);
  serveReference(app, () => describeApp(app));
  return app;
}

export function describeApp(app: NestFastifyApplication): OpenAPIObject {
  const messages = MODULES.flatMap(({ message }) => message ?? []);
  return describeApi(app, { messages, firstTags: FIRST_TAGS, examples: EXAMPLES });
}

/** Whatever the deadline cuts short is finished by recovery, as after a crash. */
async function drain(app: NestFastifyApplication, deadlineMs: number): Promise<void> {
  const finished = Promise.all([app.getHttpAdapter().close(), app.get(Jobs).stop()]);
  if (await Promise.race([finished, sleep(deadlineMs, null, { ref: false })])) return;
  app.get(Log).warn('the drain reached its deadline', { deadlineMs });
  app.getHttpServer().closeAllConnections();
}

async function open(settings: Settings, clock?: Clock): Promise<Omit<Server, 'url'>> {
  const dataSource = dataSourceFor(settings);
  await openMigrated(dataSource, settings);
  try {
    const app = await (await createApp(settings, clock, dataSource)).init();
    const close = async (): Promise<void> => {
      await drain(app, settings.GATEWAY_TIMEOUT_MS + DRAIN_MARGIN_MS);
      await app.close();
      await dataSource.destroy();
    };
    return { app, close };
  } catch (error) {
    await dataSource.destroy();
    throw error;
  }
}

export function migrate(settings: Settings): Promise<string[]> {
  return applyMigrations(dataSourceFor(settings), settings);
}

export async function startServer(settings: Settings, options: { clock?: Clock } = {}): Promise<Server> {
  const { app, close } = await open(settings, options.clock);
  try {
    await app.get(KeyCheck).run(SEALED_COLUMNS);
    await app.get(Jobs).prepare(SCHEMAS.flatMap(({ retried }) => retried ?? []));
    await app.get(Outbox).subscribe();
    await app.listen(settings.PORT, settings.HOST);
  } catch (error) {
    await close();
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot serve on ${settings.HOST}:${settings.PORT}: ${describeError(error)}`);
  }
  if (settings.ROLE !== 'api') {
    app.get(Heartbeat).register();
    app.get(Jobs).start();
  }
  const url = await app.getUrl();
  app.get(Log).info('ready', { url, role: settings.ROLE, mode: settings.PAYMENT_MODE });
  return { url, app, close };
}

/** Runs a one-off command against the application, with no listener and no jobs. A wrong clock refuses it. */
export async function withApp<T>(
  settings: Settings,
  work: (app: INestApplicationContext) => Promise<T>,
  clock?: Clock,
): Promise<T> {
  const { app, close } = await open(settings, clock);
  try {
    await app.get(ClockCheck).require();
    return await work(app);
  } finally {
    await close();
  }
}
