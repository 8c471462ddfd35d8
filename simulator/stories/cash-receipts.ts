import {
  RequestCashReceipt,
  RequestCashReceiptHandler,
} from '../../src/modules/checkout/cash-receipt/request-cash-receipt.js';
import { pay } from './paying.js';
import type { Story } from './story.js';

const REQUEST = { type: 'PERSONAL', identityNumber: '01012345678' } as const;

export const CASH_RECEIPTS: Story[] = [
  {
    name: 'pays by transfer, and asks for a cash receipt',
    weight: 4,
    async tell(purchase, dice) {
      if ((await pay(purchase, { method: 'TRANSFER', cashReceipt: dice.percent(15) })) !== 'PAID') return;
      await purchase.send('a cash receipt', (server, key) =>
        server.get(RequestCashReceiptHandler).execute(new RequestCashReceipt(key, purchase.orderNo, REQUEST)),
      );
    },
  },
];
