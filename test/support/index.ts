/**
 * What stories are told with:
 *
 *     const stack = useStack({ instances: 2 });
 *
 *     it('charges once when the approval never reaches us', async () => {
 *       const buyer = stack.shop.buyer();
 *       const order = await buyer.placeOrder({ amount: 30_000 });
 *       await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
 *
 *       expect(outcome(await buyer.pay(order))).toBe('202 PAYMENT_IN_PROGRESS');
 *
 *       await stack.pass({ minutes: 5 });
 *       await stack.expectNetCharge(order, 30_000);
 *     });
 *
 * Set TEST_LOG_LEVEL=error to see the cause of a 500.
 */
export { Client, ok, outcome, type Json } from './client.js';
export { Buyer, GATEWAYS, orderBody, REFUND_ACCOUNT, Shop, unique, type Gateway, type OrderDraft } from './shop.js';
export { useStack } from './stack.js';
