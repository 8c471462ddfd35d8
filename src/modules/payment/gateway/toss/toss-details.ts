import { z } from 'zod';
import { easyPayName } from '../names/easy-pay.js';
import type { PaymentDetails } from '../port.js';
import { shownText, shownUrl } from '../wire.js';

const ISSUERS = new Map([
  ['11', 'KB국민카드'],
  ['15', '카카오뱅크'],
  ['21', '하나카드'],
  ['24', '토스뱅크'],
  ['30', '산업은행'],
  ['31', 'BC카드'],
  ['33', '우리카드'],
  ['34', '수협은행'],
  ['35', '전북은행'],
  ['36', '씨티카드'],
  ['37', '우체국'],
  ['38', '새마을금고'],
  ['39', '저축은행'],
  ['41', '신한카드'],
  ['42', '제주은행'],
  ['46', '광주은행'],
  ['51', '삼성카드'],
  ['61', '현대카드'],
  ['62', '신협'],
  ['71', '롯데카드'],
  ['91', 'NH농협카드'],
  ['3A', '케이뱅크'],
  ['3C', '유니온페이'],
  ['3K', '기업BC카드'],
  ['4J', 'JCB'],
  ['4M', '마스터카드'],
  ['4V', '비자'],
  ['6D', '다이너스 클럽'],
  ['7A', '아메리칸 익스프레스'],
  ['W1', '우리카드'],
]);

/** The members of Toss's payment that `tossDetails` reads. */
export const detailFields = z.object({
  card: z
    .object({
      issuerCode: shownText,
      /** The issuer's name, in API versions before 2022-11-16. */
      company: shownText,
      number: shownText,
      installmentPlanMonths: z.int().min(0).catch(0),
      approveNo: shownText,
    })
    .nullish()
    .catch(null),
  // The oldest API versions give the provider's name in place of the object.
  easyPay: z.union([z.object({ provider: shownText }).transform(({ provider }) => provider), shownText]).optional(),
  receipt: z.object({ url: shownUrl }).nullish().catch(null),
});

export function tossDetails({ card, easyPay, receipt }: z.output<typeof detailFields>): PaymentDetails {
  return {
    card: card
      ? {
          issuer: ISSUERS.get(card.issuerCode ?? '') ?? card.issuerCode ?? card.company ?? null,
          number: card.number ?? null,
          installmentMonths: card.installmentPlanMonths,
          approvalNo: card.approveNo ?? null,
        }
      : null,
    easyPay: easyPay ? { provider: easyPayName(easyPay) } : null,
    receiptUrl: receipt?.url ?? null,
  };
}
