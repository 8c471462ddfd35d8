import { SUBSCRIPTIONS } from '../subscriptions/checks.js';
import { ANSWERS } from './answers.js';
import { BUYERS } from './buyers.js';
import { CASH_RECEIPTS } from './cash-receipts.js';
import type { Check } from './check.js';
import { GATEWAYS } from './gateways.js';
import { LEDGER } from './ledger.js';
import { PAYOUTS } from './payouts.js';
import { SELLERS } from './sellers.js';
import { STOCK } from './stock.js';
import { UNFINISHED } from './unfinished.js';

export const CHECKS_OF_ORDERS: Check[] = [
  UNFINISHED,
  ANSWERS,
  GATEWAYS,
  BUYERS,
  SELLERS,
  PAYOUTS,
  STOCK,
  LEDGER,
  CASH_RECEIPTS,
];

export const CHECKS_OF_SUBSCRIPTIONS: Check[] = [UNFINISHED, GATEWAYS, SUBSCRIPTIONS];
