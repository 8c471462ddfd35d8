/**
 * PortOne passes each request on to the provider behind a channel, and the providers want different things. This is
 * the one table of those differences, from PortOne's guide to each. `npm run providers` copies it into the docs.
 */
import type { PgProvider } from '@portone/server-sdk/common';
import type { CustomerField, WindowMethod } from '../descriptor.js';

export interface Provider {
  title: string;
  /** What a payment's `channel.pgProvider` calls it. */
  code: PgProvider | null;
  /** A provider that is itself an easy pay takes no other method. */
  easyPayOnly?: true;
  /** What its window must be told about the buyer, for every method and in addition for one. */
  needs?: CustomerField[];
  needsFor?: Partial<Record<WindowMethod, CustomerField[]>>;
  /** Its window needs `PORTONE_ITEM_CODE`. */
  needsItemCode?: true;
  /** Counted in UTF-8. That is never shorter than the EUC-KR in which some providers count. */
  maxNameBytes?: number;
  forbiddenInName?: string;
  /** Its window cannot be told how many instalments to offer. */
  ignoresInstallmentLimit?: true;
  needsHolderPhone?: true;
  refundsPhoneOnlyInFull?: true;
  /** For registered cards. */
  cards?: {
    /** What the window, or a charge, must be told about the buyer. Where its guide is unclear, that is everything. */
    needs?: CustomerField[];
    needOfferPeriod?: true;
    /** Its window registers only easy pays, and so is of no use to the hosted page. */
    lackWindow?: true;
  };
  receipts?: {
    /** Its API issues no receipt for one of its own payments, only for a sale that it takes as made elsewhere. */
    needOwnId?: true;
    refuseCardNumbers?: true;
    needNumberType?: true;
    /** They need the shop's business number and the payment's method. */
    needShopDetails?: true;
    /** A refund of a virtual account leaves the receipt from the window standing. */
    outliveRefunds?: true;
  };
}

const EVERYTHING: CustomerField[] = ['name', 'phone', 'email'];
const STRICTEST_CARDS: Provider['cards'] = { needs: EVERYTHING, needOfferPeriod: true };

export const PROVIDERS = {
  toss: { title: 'Toss Payments', code: 'TOSSPAYMENTS' },
  kcp: { title: 'NHN KCP', code: 'KCP_V2', maxNameBytes: 100, cards: { needs: EVERYTHING } },
  kpn: { title: 'KPN', code: 'KPN', cards: { needs: ['name'] } },
  nice: {
    title: 'NICE',
    code: 'NICE_V2',
    maxNameBytes: 40,
    forbiddenInName: '%&|$-+=[]',
    cards: { lackWindow: true },
    receipts: { needOwnId: true, refuseCardNumbers: true },
  },
  // These two need the phone and the email only on a desktop, but a link may be opened on any device.
  inicis: { title: 'KG Inicis', code: 'INICIS_V2', needs: EVERYTHING, cards: STRICTEST_CARDS },
  welcome: {
    title: 'Welcome Payments',
    code: 'WELCOME',
    needs: EVERYTHING,
    cards: STRICTEST_CARDS,
    receipts: { needShopDetails: true },
  },
  ksnet: {
    title: 'KSNET',
    code: 'KSNET',
    needs: ['name'],
    maxNameBytes: 50,
    refundsPhoneOnlyInFull: true,
    receipts: { outliveRefunds: true },
  },
  smartro: {
    title: 'Smartro',
    code: 'SMARTRO_V2',
    needs: ['phone'],
    maxNameBytes: 40,
    ignoresInstallmentLimit: true,
    needsHolderPhone: true,
    cards: { needs: EVERYTHING },
  },
  galaxia: {
    title: 'Galaxia Moneytree',
    code: 'GALAXIA',
    needsFor: { TRANSFER: ['phone'] },
    needsItemCode: true,
    receipts: { needNumberType: true },
  },
  kakaopay: { title: 'Kakao Pay', code: 'KAKAOPAY', easyPayOnly: true },
  tosspay: { title: 'Toss Pay', code: 'TOSSPAY_V2', easyPayOnly: true, forbiddenInName: ',\\' },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as ProviderName[];

const ALL: Provider[] = Object.values(PROVIDERS);

/** A window that is opened by these rules is within those of every provider in the table. */
const ANY_PROVIDER: Provider = {
  title: 'Any',
  code: null,
  cards: STRICTEST_CARDS,
  needs: [...new Set(ALL.flatMap(({ needs = [], needsFor = {} }) => [...needs, ...Object.values(needsFor).flat()]))],
  maxNameBytes: Math.min(...ALL.map(({ maxNameBytes = Infinity }) => maxNameBytes)),
  forbiddenInName: ALL.map(({ forbiddenInName = '' }) => forbiddenInName).join(''),
};

/** Before there is a payment, only `PORTONE_PROVIDER` can tell which provider a channel leads to. */
export function providerNamed(name: ProviderName | undefined): Provider {
  return name ? PROVIDERS[name] : ANY_PROVIDER;
}

/** A payment names its own provider, which stays right when the shop has moved to another since. */
export function providerOfPayment(code: string | null | undefined, setting: ProviderName | undefined): Provider {
  return ALL.find((provider) => provider.code === code) ?? providerNamed(setting);
}

/** Forbidden signs become spaces. A name that is too long loses its end, but keeps its count of further items. */
export function fitOrderName(name: string, { maxNameBytes = Infinity, forbiddenInName = '' }: Provider): string {
  const allowed = [...name].map((sign) => (forbiddenInName.includes(sign) ? ' ' : sign)).join('');
  const [, first = '', others = ''] = /^(.*?)( 외 \d{1,4}건)?$/.exec(allowed.replace(/\s+/g, ' ').trim()) ?? [];
  const signs = [...first];
  while (Buffer.byteLength(signs.join('') + others) > maxNameBytes) signs.pop();
  return (signs.join('').trimEnd() || '주문') + others;
}
