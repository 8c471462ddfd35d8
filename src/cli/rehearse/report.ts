import type { Answer, GatewayObserver } from '../../modules/payment/index.js';
import type { CheckResult } from '../../platform/checks.js';

export interface Behaviour {
  id: string;
  question: string;
  answer: Answer;
}

export type Call = Omit<Parameters<GatewayObserver['called']>[0], 'gateway'>;

/**
 * Meant to be passed on. Nothing is blacked out afterwards: it is built from our own sentences, figures and ids, and
 * from a gateway's codes. A gateway's messages can name a buyer or a shop, so they stay on the terminal.
 */
export interface Report {
  ok: boolean;
  version: string;
  gateway: string;
  against: 'gateway' | 'sandbox';
  startedAt: string;
  steps: CheckResult[];
  behaviours: Behaviour[];
  /** Those that the rehearsal made itself, and not the server's. */
  calls: Call[];
}

/** What a gateway wrote, if it looks like a code and so cannot be a sentence or an address. */
export function asCode(text: string): string {
  return /^[\w.-]{1,64}$/.test(text) ? text : 'UNREADABLE';
}

export function answerText(answer: Answer): string {
  if (typeof answer === 'boolean') return answer ? 'yes' : 'no';
  return String(answer ?? 'not shown');
}

export function toMarkdown({ ok, version, gateway, against, startedAt, steps, behaviours, calls }: Report): string {
  return [
    `# Rehearsal of Tongbo ${version} with ${gateway}`,
    `${ok ? 'Passed' : 'Failed'} against ${against === 'sandbox' ? 'the sandbox, which proves nothing about the real gateway' : "the gateway's test mode"}. Begun at ${startedAt}.`,
    '## Steps',
    table(
      ['Step', 'Result', 'Found'],
      steps.map(({ name, status, found }) => [name, status, found]),
    ),
    '## Behaviours',
    table(
      ['Name', 'Question', 'Answer'],
      behaviours.map(({ id, question, answer }) => [id, question, answerText(answer)]),
    ),
    '## Calls',
    table(
      ['Operation', 'Order id', 'HTTP', 'Code', 'ms', 'Trace id'],
      calls.map((call) => [call.operation, call.gatewayOrderId, call.status, call.code, call.durationMs, call.traceId]),
    ) + '\n',
  ].join('\n\n');
}

function table(header: string[], rows: (string | number | null)[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
