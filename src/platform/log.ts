import { AsyncLocalStorage } from 'node:async_hooks';
import { Injectable } from '@nestjs/common';
import { destination, pino, type DestinationStream, type Logger } from 'pino';
import { Settings } from './settings.js';

type Fields = Record<string, unknown>;

let output: DestinationStream | undefined;

/** Standard output, with one write for all the lines of a turn of the event loop. A checkout alone logs five. */
function gatheringOutput(): DestinationStream {
  const stdout = destination({ sync: true });
  let lines = '';
  const flush = (): void => {
    if (lines) stdout.write(lines);
    lines = '';
  };
  process.on('exit', flush);
  return {
    write(line) {
      if (!lines) setImmediate(flush);
      lines += line;
    },
  };
}

/** Structured logs. Callers name their fields one by one, so that no request or gateway body is ever logged whole. */
@Injectable()
export class Log {
  private readonly context = new AsyncLocalStorage<Fields>();
  private readonly logger: Logger;

  constructor(settings: Settings) {
    this.logger = pino(
      {
        level: settings.LOG_LEVEL,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (level) => ({ level }) },
        mixin: () => ({ ...this.context.getStore() }),
        // Libraries hang queries, parameters and request headers on their errors.
        serializers: {
          error: (error: unknown) =>
            error instanceof Error
              ? { type: error.constructor.name, message: error.message, stack: error.stack }
              : error,
        },
      },
      (output ??= gatheringOutput()),
    );
  }

  /** Adds `fields` to every line that `work` logs. */
  within<T>(fields: Fields, work: () => T): T {
    return this.context.run(fields, work);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  error(message: string, fields: Fields = {}): void {
    this.logger.error(fields, message);
  }
}
