import type { BodyOf } from '../../../client/types.js';

type Line = BodyOf<'POST /api/v1/orders'>['items'][number];

export const SELLERS = [
  { id: 'sample-tea-farm', name: '하동 다원', feeBps: 270, bank: '농협은행', number: '301-0000-1234-51' },
  { id: 'sample-pottery', name: '광주 도요', feeBps: 450, bank: '신한은행', number: '110-000-567890' },
  { id: 'sample-orchard', name: '제주 농원', feeBps: 300, bank: '국민은행', number: '000401-04-246810' },
] as const;

const [teaFarm, pottery, orchard] = SELLERS;

/** Only the pottery gives all that the payout service needs. The others are paid by the bank file. */
export const PROFILES: Record<string, Partial<BodyOf<'PUT /api/v1/sellers/{sellerId}'>>> = {
  [teaFarm.id]: { businessType: 'SOLE_PROPRIETOR', businessNumber: '111-11-11119' },
  [pottery.id]: {
    businessType: 'CORPORATE',
    businessNumber: '123-45-67891',
    email: 'pottery@example.com',
    phone: '02-000-0000',
  },
  [orchard.id]: { businessType: 'INDIVIDUAL', withholdIncomeTax: true },
};

/** No stock is ever put for these, so it is unlimited. */
export const GOODS = {
  tea: { sku: 'sample-green-tea', name: '우전 녹차 80g', unitPrice: 38_000, sellerId: teaFarm.id },
  teapot: { sku: 'sample-teapot', name: '백자 다관', unitPrice: 96_000, sellerId: pottery.id },
  fruit: { sku: 'sample-hallabong', name: '한라봉 3kg', unitPrice: 42_000, sellerId: orchard.id, taxFree: true },
  cups: { sku: 'sample-cups', name: '청자 찻잔 세트', unitPrice: 54_000, sellerId: pottery.id },
  sweets: { sku: 'sample-yakgwa', name: '수제 약과', unitPrice: 18_500 },
};

export function line(good: keyof typeof GOODS, quantity = 1): Line {
  return { ...GOODS[good], quantity };
}
