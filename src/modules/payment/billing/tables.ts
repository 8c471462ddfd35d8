import { column, Table, type RowOf } from '../../../platform/database/table.js';
import type { GatewayName, StoredCard } from '../gateway/port.js';

/** `FLAGGED`: the issuer has declined it for good, or the gateway has deleted its key. It is charged no more. */
export const BILLING_METHOD_STATUSES = ['ACTIVE', 'FLAGGED', 'REMOVED'] as const;
export type BillingMethodStatus = (typeof BILLING_METHOD_STATUSES)[number];

/** A card that a buyer has registered for subscriptions. */
export const billingMethods = new Table('billing_methods', ['id'], {
  id: column.char(26),
  buyerId: column.varchar(128),
  gateway: column.varchar<GatewayName>(10),
  status: column.varchar<BillingMethodStatus>(8),
  card: column.json<StoredCard>(),
  /** `BillingCredentials` as JSON. Null once the gateway has deleted the key. */
  sealedCredentials: column.text().orNull(),
  /** SHA-256 of the billing key, by which a webhook finds the card. It is unique, so a key has one owner. */
  keyDigest: column.char(64),
  createdAt: column.datetime(),
  removedAt: column.datetime().orNull(),
  retryCount: column.int(),
  lastError: column.varchar(500).orNull(),
  /** When to delete the key at the gateway. */
  dueAt: column.datetime().orNull(),
});
export type BillingMethod = RowOf<typeof billingMethods>;

/** One buyer's leave to register one card. */
export const billingSetups = new Table('billing_setups', ['id'], {
  id: column.char(26),
  buyerId: column.varchar(128),
  gateway: column.varchar<GatewayName>(10),
  /** Random, and this setup's alone. The gateway ties the card to it, so no other setup can claim that card. */
  customerKey: column.varchar(50),
  /** The secret in the hosted page's address. */
  token: column.char(32),
  sealedCustomer: column.text().orNull(),
  returnUrl: column.varchar(2048).orNull(),
  /** The subscription that is to use the card. */
  subscriptionId: column.char(26).orNull(),
  /** What the browser brought back, kept until the gateway has answered, so that the request can be sent again. */
  sealedProof: column.text().orNull(),
  /** SHA-256 of the latest proof, which tells a repeat from another card. */
  proofDigest: column.char(64).orNull(),
  billingMethodId: column.char(26).orNull(),
  retryCount: column.int(),
  createdAt: column.datetime(),
  expiresAt: column.datetime(),
  /** When to send the proof again. */
  dueAt: column.datetime().orNull(),
});
export type BillingSetup = RowOf<typeof billingSetups>;
