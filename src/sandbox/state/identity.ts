import { randomBytes, randomUUID } from 'node:crypto';

export interface Credentials {
  tossSecretKey: string;
  tossClientKey: string;
  portoneApiSecret: string;
  portoneStoreId: string;
  portoneChannelKey: string;
  portoneWebhookSecret: string;
  /** Given, registered cards are under a merchant id or a channel of their own. */
  tossBillingSecretKey?: string | undefined;
  tossBillingClientKey?: string | undefined;
  portoneBillingChannelKey?: string | undefined;
}

export interface Identity {
  /** Part of every key that this sandbox makes, so that two sandboxes never make the same one. */
  tag: string;
  credentials: Credentials;
}

export function newIdentity(): Identity {
  const hex = (bytes: number): string => randomBytes(bytes).toString('hex');
  return {
    tag: hex(6),
    credentials: {
      tossSecretKey: `test_sk_${hex(14)}`,
      tossClientKey: `test_ck_${hex(14)}`,
      portoneApiSecret: hex(32),
      portoneStoreId: `store-${randomUUID()}`,
      portoneChannelKey: `channel-key-${randomUUID()}`,
      portoneWebhookSecret: `whsec_${randomBytes(32).toString('base64')}`,
    },
  };
}
