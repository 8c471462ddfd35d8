import { authKeyOf, billingKeyOf, declineCodeOf } from '../state/cards.js';
import type { Processor } from '../state/processor.js';
import type { Card } from '../state/records.js';
import type { CardRecord, RegisterResult } from './api.js';
import type { Parsed } from './inputs.js';
import { ControlRefusal } from './refusal.js';

/** The buyer goes through the window in which a card is registered. */
export function registerCard(processor: Processor, input: Parsed<'registerCard'>): RegisterResult {
  const { book, credentials, switches } = processor;
  const { gateway, customerKey, channelType, manualConfirm = switches.portoneManualConfirm } = input;
  const issued = gateway === 'portone' && !manualConfirm;
  const card: Card = {
    id: book.cards.nextId,
    gateway,
    customerKey,
    state: issued ? 'ISSUED' : 'AUTHENTICATED',
    declineCode: declineCodeOf(input.decline),
    storeId: input.storeId ?? credentials.portoneStoreId,
    channelType,
    provider: gateway === 'portone' ? switches.portoneProvider : undefined,
    registeredAt: processor.now(),
  };
  book.write({ card });
  return issued ? { billingKey: billingKeyOf(book, card) } : { authKey: authKeyOf(book, card) };
}

export function cardRecords({ book }: Processor, { customerKey }: Parsed<'cards'>): CardRecord[] {
  return (customerKey === undefined ? book.cards.rows : book.cardsOf(customerKey)).map((card) => ({
    gateway: card.gateway,
    customerKey: card.customerKey,
    billingKey: card.state === 'AUTHENTICATED' ? null : billingKeyOf(book, card),
    state: card.state,
    declineCode: card.declineCode,
  }));
}

export function setCard({ book }: Processor, { customerKey, decline }: Parsed<'setCard'>): void {
  const cards = book.cardsOf(customerKey);
  if (cards.length === 0) throw new ControlRefusal(`There is no card for ${customerKey}.`, 404);
  for (const card of cards) book.write({ card: { ...card, declineCode: declineCodeOf(decline) } });
}

export function deleteCard(processor: Processor, { customerKey }: Parsed<'deleteCard'>): void {
  const cards = processor.book.cardsOf(customerKey).filter(({ state }) => state === 'ISSUED');
  if (cards.length === 0) throw new ControlRefusal(`There is no billing key for ${customerKey}.`, 404);
  for (const card of cards) processor.deleteCard(card);
}
