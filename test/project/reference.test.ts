import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { GIVEN } from '../../src/reference.js';
import { Client, ok, outcome, useStack, type Json } from '../support/index.js';

const { paths } = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));
const operations: Json[] = Object.entries(paths).flatMap(([path, item]) =>
  Object.entries(item).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);
const audienceOf = ({ security }) => Object.keys(security?.[0] ?? {})[0];
const named = (id: string) => operations.find(({ operationId }) => operationId === id);

describe("the reference's examples", () => {
  const stack = useStack();

  /** Sends what **Try it out** would, with an id in the place of each blank. */
  async function send(operation: Json, given: Record<string, string> = {}) {
    const fill = (name: string, value: Json) => (value === GIVEN ? (given[name] ?? '0'.repeat(26)) : value);
    const sent = (place: string) =>
      (operation.parameters ?? [])
        .filter((parameter) => parameter.in === place && 'example' in parameter)
        .map(({ name, example }) => [name, String(fill(name, example))]);
    const inPath = Object.fromEntries(sent('path'));
    const url = `${operation.path.replace(/\{(\w+)\}/g, (_, name) => inPath[name])}?${new URLSearchParams(sent('query'))}`;
    const example = operation.requestBody?.content['application/json']?.example;
    const body = example && JSON.parse(JSON.stringify(example, fill));
    const secret = audienceOf(operation) === 'store' ? stack.storeKey : (await stack.operator()).token;
    const headers = { ...Object.fromEntries(sent('header')), authorization: `Bearer ${secret}` };
    return new Client(() => stack.url(), headers).call(operation.method, url, body);
  }

  it('begin with the storefront, and pay and refund an order as they stand', async () => {
    const audiences = operations.map(audienceOf);
    expect(audiences.lastIndexOf('store')).toBeLessThan(audiences.findIndex((audience) => audience !== 'store'));

    const order = await ok(send(operations[0]));
    const given = { orderNo: order.orderNo, paymentKey: await stack.shop.buyer('u1').authorize(order) };
    expect(outcome(await send(named('Orders_confirm'), given))).toBe('200 PAID');
    expect(await ok(send(named('Orders_refund'), given))).toMatchObject({ status: 'DONE', amount: 15_000 });
  });

  it('are all well-formed', async () => {
    const withoutFile = ({ requestBody }) => !requestBody || 'application/json' in requestBody.content;
    const refused = [];
    for (const operation of operations.filter(audienceOf).filter(withoutFile)) {
      const { status, body } = await send(operation);
      if (status === 400 || status >= 500) refused.push([operation.operationId, body.detail]);
    }
    expect(refused).toEqual([]);
  });
});
