import { randomUUID } from 'node:crypto';
import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';

interface Cause {
  status: number;
  code: string;
  detail: string;
}

const CAUSES: Record<string, Cause> = {
  HPE_HEADER_OVERFLOW: {
    status: 431,
    code: 'HEADERS_TOO_LARGE',
    detail: `The address and the headers may have ${maxHeaderSize} bytes together.`,
  },
  ERR_HTTP_REQUEST_TIMEOUT: { status: 408, code: 'REQUEST_TIMEOUT', detail: 'The request did not arrive in time.' },
};
const NOT_HTTP: Cause = { status: 400, code: 'VALIDATION_FAILED', detail: 'The request is not valid HTTP.' };

/** What Node's parser refuses never becomes a request, so its problem document is written straight to the socket. */
export function refuseUnreadable(error: { code: string }, socket: Duplex): void {
  if (socket.writable) {
    const { status, code, detail } = CAUSES[error.code] ?? NOT_HTTP;
    const title = STATUS_CODES[status];
    const body = JSON.stringify({ type: 'about:blank', title, status, code, detail, requestId: randomUUID() });
    const headers = `Content-Type: application/problem+json\r\nContent-Length: ${body.length}\r\nConnection: close`;
    socket.write(`HTTP/1.1 ${status} ${title}\r\n${headers}\r\n\r\n${body}`);
  }
  socket.destroy();
}
