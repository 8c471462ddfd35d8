import type { GatewayName, Parsed } from '../control/inputs.js';
import type { Book } from './book.js';
import { USUAL_DECLINE, type Processor } from './processor.js';
import type { Card, Payment } from './records.js';
import { limitDecline, usualTerms } from './terms.js';

const DECLINES: Record<string, string> = { soft: USUAL_DECLINE, hard: 'INVALID_STOPPED_CARD' };

export function declineCodeOf(decline: Parsed<'setCard'>['decline']): string | null {
  return decline === false ? null : (DECLINES[decline] ?? decline);
}

/** It ends in a sign that must be escaped in a path, as a real one may. */
export function billingKeyOf({ cards }: Book, { id }: Card): string {
  return `bill_${cards.keyOf(id)}=`;
}

/** Toss's `authKey`, and PortOne's `billingIssueToken`. */
export function authKeyOf({ cards }: Book, { id }: Card): string {
  return `auth_${cards.keyOf(id)}`;
}

export function findByBillingKey({ cards }: Book, gateway: GatewayName, key: string): Card | undefined {
  const card = cards.find(/^bill_(.+)=$/.exec(key)?.[1] ?? '');
  return card?.gateway === gateway && card.state !== 'AUTHENTICATED' ? card : undefined;
}

export function findByAuthKey({ cards }: Book, gateway: GatewayName, key: string): Card | undefined {
  const card = cards.find(/^auth_(.+)$/.exec(key)?.[1] ?? '');
  return card?.gateway === gateway ? card : undefined;
}

export interface CardSale {
  orderId: string;
  orderName: string;
  amount: number;
  taxFreeAmount: number;
}

/** An attempt on a registered card. Its terms say whether the issuer will decline it. */
export function openCharge(processor: Processor, card: Card, { orderId, amount, ...sale }: CardSale): Payment {
  const { gateway, storeId, channelType, provider } = card;
  const declineCode = limitDecline(amount, { method: 'CARD' }) ?? card.declineCode;
  const chosen = { ...sale, storeId, channelType, provider, declineCode, cardId: card.id };
  return processor.open({ gateway, orderId, amount, terms: { ...usualTerms(processor.credentials), ...chosen } });
}
