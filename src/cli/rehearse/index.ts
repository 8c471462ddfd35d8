import type { Server } from '../../app.js';
import { Tongbo } from '../../client/index.js';
import { checkGateway, descriptorOf, Gateways, withProbe } from '../../modules/payment/index.js';
import type { GatewayDescriptor, GatewayObserver, Probe } from '../../modules/payment/index.js';
import { failed, runChecks } from '../../platform/checks.js';
import { ClockCheck } from '../../platform/clock-check.js';
import { StartupError } from '../../platform/errors.js';
import { Settings } from '../../platform/settings.js';
import { hostedPage } from '../doctor/public-routes.js';
import { countOf, formatResult } from '../results.js';
import { VERSION } from '../version.js';
import type { Payer } from './payer.js';
import { Person } from './person.js';
import { asCode, type Call, type Report } from './report.js';
import { SandboxPayer } from './sandbox-payer.js';
import { lateConfirm, retries } from './scenes/attempts.js';
import { cancels } from './scenes/cancels.js';
import { cashReceipt, transfer, virtualAccount } from './scenes/cash.js';
import { books, tidyUp } from './scenes/closing.js';
import { hosted } from './scenes/hosted.js';
import { Stage, type Scene } from './stage.js';

export interface Rehearsal {
  gateway: string;
  /** The sandbox pays in place of a person. By default it does so if it is the gateway and `hasTerminal` is false. */
  unattended?: boolean | undefined;
  hasTerminal: boolean;
  /** Of the page that opens the windows. */
  port: number;
  taxFree: boolean;
  confirmAfterSeconds?: number | undefined;
  signal: AbortSignal;
  say(line: string): void;
}

/** Takes test payments through a server whose background work is running. Throws only if it cannot begin. */
export async function rehearse({ app, url }: Server, rehearsal: Rehearsal): Promise<Report> {
  const settings = app.get(Settings);
  const gateways = app.get(Gateways);
  const descriptor = descriptorOf(gateways.get(rehearsal.gateway).name);
  await app.get(ClockCheck).require();

  const calls: Call[] = [];
  const observer: GatewayObserver = {
    ...gateways.options.observer,
    called({ operation, gatewayOrderId, status, code, durationMs, traceId }) {
      const codes = { code: code && asCode(code), traceId: traceId && asCode(traceId) };
      calls.push({ operation, gatewayOrderId, status, durationMs: Math.round(durationMs), ...codes });
    },
  };
  return withProbe(descriptor, settings, { ...gateways.options, observer }, async (probe) => {
    // These are also what refuses a live key or a live channel under PAYMENT_MODE=test.
    const checks = [...(await checkGateway(descriptor, probe)), ...(await runChecks([hostedPage], { app, settings }))];
    const failures = checks.filter(({ status }) => status === 'failed');
    for (const failure of failures) rehearsal.say(formatResult(failure));
    if (failures.length > 0)
      throw new StartupError('The rehearsal needs test keys that work, and a page that buyers can reach.');

    const payer = await payerFor(descriptor, probe, rehearsal);
    const shop = new Tongbo({ baseUrl: url, apiKey: settings.STORE_API_KEY[0]! });
    const stage = new Stage({ ...rehearsal, app, shop, descriptor, probe, payer });
    const scenes = scenesFor(stage, rehearsal);
    await playAll(stage, scenes).finally(() => payer.close());

    const questions = [
      ...scenes.flatMap((scene) => Object.entries(scene.questions).map(([id, text]) => ({ id, text }))),
      ...descriptor.probes.questions,
    ];
    return {
      ok: countOf(stage.steps, 'failed') === 0,
      version: VERSION,
      gateway: descriptor.name,
      against: probe.isReal ? 'gateway' : 'sandbox',
      startedAt: stage.startedAt.toISOString(),
      steps: stage.steps,
      behaviours: questions.map(({ id, text }) => ({ id, question: text, answer: stage.answers.get(id) ?? null })),
      calls,
    };
  });
}

async function payerFor(descriptor: GatewayDescriptor, probe: Probe, rehearsal: Rehearsal): Promise<Payer> {
  const { settings, isReal } = probe;
  const { unattended = !isReal && !rehearsal.hasTerminal } = rehearsal;
  if (!unattended) return Person.invite({ ...rehearsal, descriptor, settings }, rehearsal.port);
  if (isReal) throw new StartupError("Only the sandbox can pay by itself. A real gateway's window needs a person.");
  return new SandboxPayer(descriptor, descriptor.probes.endpoint(settings).baseUrl);
}

function scenesFor({ props: { descriptor, probe, payer } }: Stage, { confirmAfterSeconds }: Rehearsal): Scene[] {
  const { failWith, questions } = descriptor.probes;
  const lateSeconds = confirmAfterSeconds ?? (payer.isPerson ? probe.gateway.approvalWindowMs / 1000 : 1);
  return [
    cancels,
    ...(failWith ? [retries(failWith.decline)] : []),
    transfer,
    virtualAccount,
    cashReceipt,
    ...(questions.some(({ at }) => at === 'lapsed') ? [lateConfirm(lateSeconds)] : []),
  ];
}

async function playAll(stage: Stage, scenes: Scene[]): Promise<void> {
  // Without one payment that Tongbo accepts, the channel may be a live one that no earlier payment gave away.
  const mayGoOn = await stage.play(hosted);
  const { signal } = stage.props;
  for (const scene of mayGoOn ? scenes : []) {
    if (!signal.aborted) await stage.play(scene);
  }
  await stage.play(tidyUp);
  if (signal.aborted) stage.record('interrupted', failed('The rehearsal was stopped before its end.', 'Run it again.'));
  else if (mayGoOn) await stage.play(books);
}
