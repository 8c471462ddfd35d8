/**
 * Compares three witnesses: what the storefront was told, what the gateway holds, and what is in MySQL.
 * It imports nothing from src/, and does its own arithmetic from the documented rules.
 */
import { checkAnswers, checkEvents } from './answers.js';
import { checkBalances, checkPayouts, checkSellers, checkStock } from './balances.js';
import { checkFinished, checkLedger, checkMoney } from './books.js';
import { gather, type Findings, type Witnesses } from './evidence.js';

/** For a system at rest. Each finding starts with its rule and its subject, such as `gateway: 01J…: `. */
export async function check(witnesses: Witnesses): Promise<string[]> {
  const evidence = await gather(witnesses);
  const found: string[] = [];
  const findings: Findings = {
    report: (rule, subject, problem) => void found.push(`${rule}: ${subject}: ${problem}`),
    equal(rule, subject, what, actual, expected) {
      if (actual !== expected) this.report(rule, subject, `${what} is ${actual}, not ${expected}`);
    },
  };
  for (const order of evidence.orders.values()) {
    for (const rule of [checkFinished, checkMoney, checkLedger, checkEvents]) rule(order, findings);
  }
  for (const rule of [checkAnswers, checkBalances, checkStock, checkSellers, checkPayouts]) rule(evidence, findings);
  for (const { orderId } of evidence.strays) findings.report('gateway', orderId, 'no order of ours has this id');
  for (const { id } of evidence.unbalanced) findings.report('ledger', id, 'the entry does not balance');
  for (const { listener, stream } of evidence.undelivered) findings.report('unfinished', stream, `held by ${listener}`);
  return found;
}
