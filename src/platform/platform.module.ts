import { Module, type DynamicModule } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { DataSource } from 'typeorm';
import { Cipher } from './cipher.js';
import { ClockCheck } from './clock-check.js';
import { Clock } from './clock.js';
import { Database } from './database/database.js';
import { Replica } from './database/replica.js';
import { HealthController } from './http/health.controller.js';
import { PublicUrl } from './http/public-url.js';
import { StoreGuard } from './http/store-guard.js';
import { Idempotency } from './idempotency.js';
import { Heartbeat } from './jobs/heartbeat.js';
import { Jobs } from './jobs/jobs.js';
import { KeyCheck } from './sealing/key-check.js';
import { StoreKeys } from './keys/store-keys.js';
import { Log } from './log.js';
import { Metrics } from './metrics.js';
import { Deliveries } from './outbox/deliveries.js';
import { Feed } from './outbox/feed.js';
import { Line } from './outbox/line.js';
import { Outbox } from './outbox/outbox.js';
import { Relay } from './outbox/relay.js';
import { Retries } from './outbox/retries.js';
import { Subscriptions } from './outbox/subscriptions.js';
import { Resealer } from './sealing/reseal.js';
import { Sealers } from './sealing/sealers.js';
import { Settings } from './settings.js';
import { Tracing } from './tracing/tracing.js';

const SERVICES = [
  Cipher,
  ClockCheck,
  Database,
  Deliveries,
  Feed,
  Heartbeat,
  Idempotency,
  Jobs,
  Log,
  Metrics,
  Outbox,
  PublicUrl,
  Replica,
  Subscriptions,
  StoreKeys,
];

/** What every module may inject. It knows none of them. */
@Module({})
export class PlatformModule {
  static with(settings: Settings, clock: Clock, dataSource: DataSource): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      imports: [CqrsModule.forRoot()],
      controllers: [HealthController],
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Clock, useValue: clock },
        { provide: DataSource, useValue: dataSource },
        { provide: APP_GUARD, useClass: StoreGuard },
        KeyCheck,
        Line,
        Relay,
        Resealer,
        Retries,
        Sealers,
        Tracing,
        ...SERVICES,
      ],
      exports: [Settings, Clock, ...SERVICES],
    };
  }
}
