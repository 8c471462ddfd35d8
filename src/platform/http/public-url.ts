import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Settings } from '../settings.js';

/** Makes links for browsers. Never from a request's `Host` header, which the caller chooses. */
@Injectable()
export class PublicUrl {
  private base?: string;

  constructor(
    private readonly settings: Settings,
    private readonly http: HttpAdapterHost,
  ) {}

  of(path: string): string {
    this.base ??= this.settings.PUBLIC_URL ?? this.ownAddress();
    return this.base + path;
  }

  private ownAddress(): string {
    const { HOST, PORT } = this.settings;
    // With PORT=0 the system has chosen the port.
    const listening = (this.http.httpAdapter.getHttpServer() as Server).address() as AddressInfo | null;
    return `http://${isIPv6(HOST) ? `[${HOST}]` : HOST}:${listening?.port ?? PORT}`;
  }
}
