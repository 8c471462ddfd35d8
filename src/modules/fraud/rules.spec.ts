import { describe, expect, it } from '@jest/globals';
import { condition, judge, type Rule } from './rules.js';

const order = (amount: number, buyerId = 'u1') => ({ buyerId, orderNo: 'o1', amount });
const large: Rule = { name: 'large', action: 'REVIEW', condition: { kind: 'AMOUNT', maxAmount: 1000 } };
const banned: Rule = { name: 'banned', action: 'BLOCK', condition: { kind: 'BLOCKLIST', buyerId: 'u1' } };
const fast: Rule = {
  name: 'fast',
  action: 'REVIEW',
  condition: { kind: 'VELOCITY', windowSeconds: 60, maxOrders: 3, maxAmount: 5000 },
};
const before = (orders: number, amount: number) => new Map([[60, { orders, amount }]]);

describe('judge', () => {
  it('allows everything without rules', () => {
    expect(judge([], order(10_000_000), new Map())).toEqual({ verdict: 'ALLOW', reason: null });
  });

  it.each([
    [1000, 'ALLOW'],
    [1001, 'REVIEW'],
  ])('gives %i won against a limit of 1000 the verdict %s', (amount, verdict) => {
    expect(judge([large], order(amount), new Map()).verdict).toBe(verdict);
  });

  it.each([
    [2, 4000, 'ALLOW'],
    [3, 0, 'REVIEW'],
    [1, 4001, 'REVIEW'],
  ])('counts the order itself on top of %i others worth %i', (orders, amount, verdict) => {
    expect(judge([fast], order(1000), before(orders, amount)).verdict).toBe(verdict);
  });

  it('lets a block outrank a review, and names only the rules behind the verdict', () => {
    const rules = [large, fast, banned];
    expect(judge(rules, order(9000), before(0, 0))).toEqual({ verdict: 'BLOCK', reason: 'banned' });
    expect(judge(rules, order(9000, 'U1'), before(0, 0))).toEqual({ verdict: 'REVIEW', reason: 'large; fast' });
  });
});

it('refuses a velocity rule that limits nothing', () => {
  expect(condition.safeParse({ kind: 'VELOCITY', windowSeconds: 60 }).success).toBe(false);
});
