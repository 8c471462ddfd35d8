import type { Language } from './texts.js';

export interface Product {
  sku: string;
  name: Record<Language, string>;
  unitPrice: number;
  /** Null for the shop's own goods. */
  sellerId: keyof typeof SELLERS | null;
  taxFree: boolean;
}

export const SELLERS = {
  'example-tea-farm': { name: '보성다원', feeBps: 270 },
  'example-pottery': { name: '이천공방', feeBps: 500 },
} as const;

export const PRODUCTS: Product[] = [
  {
    sku: 'example-tea',
    name: { ko: '우전 녹차 40g', en: 'First-flush green tea, 40 g' },
    unitPrice: 15_000,
    sellerId: 'example-tea-farm',
    taxFree: false,
  },
  {
    sku: 'example-cup',
    name: { ko: '청자 찻잔', en: 'Celadon teacup' },
    unitPrice: 22_000,
    sellerId: 'example-pottery',
    taxFree: false,
  },
  {
    sku: 'example-persimmon',
    name: { ko: '곶감 10개', en: 'Ten dried persimmons' },
    unitPrice: 12_000,
    sellerId: null,
    taxFree: true,
  },
];

export const PLAN = {
  id: 'example-tea-club',
  name: { ko: '이달의 차', en: 'Tea of the month' },
  amount: 29_000,
} as const;

export const MAX_QUANTITY = 9;
export const WELCOME_POINTS = 5000;

/** A real shop asks the buyer where to return a deposit, and each seller where to pay them. */
export const SAMPLE_ACCOUNT = { bank: '신한은행', number: '110-123-456789', holder: '통보상회' } as const;

/** A real shop takes these from the account of the buyer who is signed in. */
export const SAMPLE_CUSTOMER = { name: '홍길동', phone: '010-0000-1234', email: 'buyer@shop.example' };
