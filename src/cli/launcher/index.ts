/** MySQL and Redis for the demo, the tests, the chaos suite and the benchmark, on a machine that may have neither. */
import { startMysql, type MysqlOptions } from './mysql.js';
import { startRedis } from './redis.js';
import type { PrivateService } from './service.js';

export { startMysql, THROWAWAY_FLAGS } from './mysql.js';
export { freePort, LOOPBACK } from './ports.js';
export { startRedis } from './redis.js';
export type { PrivateService } from './service.js';

export interface LaunchOptions extends MysqlOptions {
  databaseUrl?: string;
  redisUrl?: string;
}

export interface Services {
  databaseUrl: string;
  redisUrl: string;
  /** Ends the private services. Configured ones are left alone. */
  close(): Promise<void>;
}

/** Uses each URL that is given, and starts a private service for each that is not. */
export async function launchServices(options: LaunchOptions = {}): Promise<Services> {
  const started: PrivateService[] = [];
  const urlOf = (service: PrivateService): string => {
    started.push(service);
    return service.url;
  };
  const close = async (): Promise<void> => {
    await Promise.all(started.map((service) => service.close()));
  };
  try {
    return {
      databaseUrl: options.databaseUrl || urlOf(await startMysql(options)),
      redisUrl: options.redisUrl || urlOf(await startRedis(options)),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
