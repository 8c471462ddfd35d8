import { z } from 'zod';
import { easyPayName } from '../names/easy-pay.js';
import type { PaymentDetails, StoredCard } from '../port.js';
import { shownText } from '../wire.js';

/** PortOne's code for each issuer. */
const ISSUERS = new Map([
  ['BC_CARD', 'BC카드'],
  ['CITI_CARD', '씨티카드'],
  ['EPOST', '우체국'],
  ['GWANGJU_CARD', '광주은행'],
  ['HANA_CARD', '하나카드'],
  ['HYUNDAI_CARD', '현대카드'],
  ['JEJU_CARD', '제주은행'],
  ['JEONBUK_CARD', '전북은행'],
  ['K_BANK', '케이뱅크'],
  ['KAKAO_BANK', '카카오뱅크'],
  ['KFCC', '새마을금고'],
  ['KOOKMIN_CARD', 'KB국민카드'],
  ['KOREA_DEVELOPMENT_BANK', '산업은행'],
  ['LOTTE_CARD', '롯데카드'],
  ['NH_CARD', 'NH농협카드'],
  ['SAMSUNG_CARD', '삼성카드'],
  ['SAVINGS_BANK_KOREA', '저축은행'],
  ['SHINHAN_CARD', '신한카드'],
  ['SHINHYUP', '신협'],
  ['SUHYUP_CARD', '수협은행'],
  ['TOSS_BANK', '토스뱅크'],
  ['WOORI_CARD', '우리카드'],
]);

const cardFields = z.object({
  type: z.string(),
  card: z.object({ issuer: shownText, publisher: shownText, number: shownText }).nullish(),
  approvalNumber: shownText,
  installment: z.object({ month: z.int().min(0).catch(0) }).nullish(),
});

/** The members of a payment's `method` that `portOneDetails` reads. */
export const detailFields = cardFields.extend({ provider: shownText, easyPayMethod: cardFields.nullish() });

export function portOneDetails(
  method: z.output<typeof detailFields> | null | undefined,
  receiptUrl: string | null | undefined,
): PaymentDetails {
  const byCard = [method, method?.easyPayMethod].find((one) => one?.type === 'PaymentMethodCard');

  return {
    card: byCard
      ? {
          issuer: issuerOf(byCard.card),
          number: byCard.card?.number ?? null,
          installmentMonths: byCard.installment?.month ?? 0,
          approvalNo: byCard.approvalNumber ?? null,
        }
      : null,
    easyPay: method?.provider ? { provider: easyPayName(method.provider) } : null,
    receiptUrl: receiptUrl ?? null,
  };
}

const storedCardFields = cardFields.pick({ card: true });

/** The members of one of a billing key's `methods` that `portOneCard` reads. */
export const billingMethodFields = storedCardFields.extend({ provider: shownText, method: storedCardFields.nullish() });

/** An easy pay that does not say which card it draws on is shown under its own name. */
export function portOneCard(stored: z.output<typeof billingMethodFields> | undefined): StoredCard {
  const card = stored?.card ?? stored?.method?.card;
  const issuer = issuerOf(card) ?? (stored?.provider ? easyPayName(stored.provider) : null);
  return { issuer, number: card?.number ?? null };
}

function issuerOf(card: z.output<typeof cardFields>['card']): string | null {
  const code = card?.issuer ?? card?.publisher ?? null;
  return ISSUERS.get(code ?? '') ?? code;
}
