import { ok, type Json, type Reply } from './client.js';
import type { Stack } from './stack.js';

/** One operator asks and another approves. The reply is the request's if that is refused, and else the approval's. */
export async function byTwo(stack: Stack, path: string, body: object): Promise<Reply> {
  const asked = await (await stack.operator('support')).post(path, body);
  return asked.status === 201 ? (await stack.operator('finance')).post(`/approvals/${asked.body.id}/approve`) : asked;
}

/** The ledger's accounts that are not zero for this order, debits positive. */
export async function booksOf(stack: Stack, { orderNo }: Json): Promise<Record<string, number>> {
  await stack.relayEvents();
  const balances: Record<string, number> = {};
  for (const { lines } of await (await stack.operator()).list(`/ledger/entries?orderNo=${orderNo}`)) {
    for (const { account, debit, credit } of lines) balances[account] = (balances[account] ?? 0) + debit - credit;
  }
  return Object.fromEntries(Object.entries(balances).filter(([, balance]) => balance !== 0));
}

/** The rows of an operators' list that are about this order. */
export async function listed(stack: Stack, path: string, { orderNo }: Json): Promise<Json[]> {
  await stack.relayEvents();
  return (await (await stack.operator()).list(path)).filter((row: Json) => row.orderNo === orderNo);
}

/** Has the order looked up at its gateway. */
export async function lookUp(stack: Stack, { orderNo }: Json): Promise<Json> {
  return ok((await stack.operator()).post(`/orders/${orderNo}/sync`));
}

/** The lines of one kind on an order's timeline, each as its status and its amount. */
export async function timelineOf(stack: Stack, { orderNo }: Json, kind: string): Promise<string[]> {
  const { data } = await ok((await stack.operator()).get(`/orders/${orderNo}/timeline`));
  return data.flatMap((line: Json) => (line.kind === kind ? [line.status, line.amount].join(' ').trim() : []));
}
