import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach } from '@jest/globals';

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** An HTTP server that records what it is sent. Each story starts with no requests, and with 204 for an answer. */
export function useReceiver() {
  const server = createServer(async (request, response) => {
    const received = { method: request.method, path: request.url, headers: request.headers, body: await text(request) };
    receiver.requests.push(received);
    await receiver.answer(response, received);
  });
  const receiver = {
    url: '',
    requests: [] as Received[],
    answer: undefined as (response: ServerResponse, received: Received) => unknown,
  };
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  beforeEach(() => {
    receiver.requests = [];
    receiver.answer = (response) => response.writeHead(204).end();
  });
  afterAll(() => {
    server.close().closeAllConnections();
  });
  return receiver;
}
