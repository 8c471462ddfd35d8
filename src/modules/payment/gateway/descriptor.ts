import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import type { Customer } from '../../../platform/customer.js';
import type { Settings, SettingsSection } from '../../../platform/settings.js';
import type { ExportLayout } from './export-layout.js';
import type { BillingProof, Charge, Gateway, GatewayName, GatewayOptions } from './port.js';
import type { HolderLookup, PayoutService } from './seller-port.js';
import type { GatewayProbes } from './probe.js';

/**
 * All that the rest of Tongbo knows about one gateway. `Own` is the type of the settings that it declares. They are
 * parsed into the one `Settings` object, so callers pass that and need not know `Own`.
 */
export interface GatewayDescriptor<Own = unknown> {
  /** Its name in the API, the webhook's path and the tables, whose columns take up to 10 characters. */
  name: GatewayName;
  /** The company's name, for the API reference. */
  title: string;
  /** What the console calls it. */
  label: { en: string; ko: string };
  settings: SettingsSection<Own>;
  /** The adapter, or null if the gateway's secret is not set. */
  connect(settings: Settings & Own, options: Omit<GatewayOptions, 'baseUrl'>): Gateway | null;
  /** For a gateway that can pay sellers. Null if its keys for that are not set. */
  payouts?(settings: Settings & Own, options: Omit<GatewayOptions, 'baseUrl'>): PayoutService | null;
  /** For a gateway that can ask a bank who holds an account. Null if its secret is not set. */
  holders?(settings: Settings & Own, options: Omit<GatewayOptions, 'baseUrl'>): HolderLookup | null;
  /** The methods that its window takes, each with its limits. */
  methods(settings: Settings & Own): Partial<Record<WindowMethod, MethodLimits>>;
  /** An order's name, as near to `name` as the gateway's rules allow. */
  orderName(name: string, settings: Settings & Own): string;
  window: GatewayWindow<Own>;
  /** For a gateway whose adapter has `billing`. It loads the SDK of `window`. */
  cardWindow?: CardWindow<Own>;
  /** The adapter reads the webhook. A signed one can be refused with 401. */
  webhook: { signed: boolean };
  /** What `tongbo doctor` checks, and what `tongbo rehearse` asks. */
  probes: GatewayProbes<Own>;
  /** The files that its console exports, where their columns are known. */
  exportLayouts?: ExportLayout[];
  /** Its settlement file, for a gateway whose API has no list of payouts. */
  depositLayout?: ExportLayout;
}

export type WindowMethod = Settings['HOSTED_PAYMENT_METHODS'][number];

export interface MethodLimits {
  minimumAmount: number;
}

/** How a browser gets into the gateway's payment window, and what it comes back with. */
export interface GatewayWindow<Own = unknown> {
  sdk(settings: Settings & Own): Sdk;
  /**
   * Browser code that defines `openWindow(request, returnUrl)`. However the window ends, it must send the browser to
   * `returnUrl`, so that the server decides what the buyer is told. It throws only if the window did not open.
   * A gateway with a widget also defines `drawWidget(request)`, which resolves with a function that tells which
   * methods the buyer's present choice can count as, the closest first. The page shows the message of
   * an error that is marked `forBuyer`.
   */
  script: string;
  /** What the window must be told about the buyer before it opens for that method. */
  needs(method: WindowMethod, settings: Settings & Own): CustomerField[];
  /** Null unless the gateway draws its own choice of methods into the page, in place of ours. */
  widget(settings: Settings & Own): Widget | null;
  /** The `request` for that function. The buyer can read it, so it holds no secret. */
  request(purchase: Purchase, settings: Settings & Own): object;
  /** Reads the query that the window adds to `returnUrl`. */
  result: z.ZodType<WindowResult>;
  /** What a storefront with its own page passes to the confirm, in the words of the API reference. */
  confirmToken: string;
}

/** How a browser gets into the window in which a card is registered, and what it comes back with. */
export interface CardWindow<Own = unknown> {
  /** Browser code that defines `openWindow(request, returnUrl)`, under the same rules as the payment window's. */
  script: string;
  /** What the window, or a later charge, must be told about the buyer. */
  needs(settings: Settings & Own): CustomerField[];
  /** The `request` for that function. The buyer can read it, so it holds no secret. */
  request(setup: CardSetup, settings: Settings & Own): object;
  /** Reads the query that the window adds to `returnUrl`. */
  result: z.ZodType<{ kind: 'completed'; proof: BillingProof } | { kind: 'left' | 'failed' }>;
}

export interface CardSetup {
  setupId: string;
  customerKey: string;
  customer: Customer;
  language: 'ko' | 'en';
}

export interface Sdk {
  url: string;
  /** The source in the page's content security policy that the SDK may call, frame and post to. */
  reaches: string;
}

export interface Widget {
  /** The page must hold an empty element with each of these ids, in this order. */
  elementIds: string[];
}

export type CustomerField = keyof Customer;

export interface Purchase extends Charge {
  orderName: string;
  method: WindowMethod;
  language: 'ko' | 'en';
  customer: Customer;
  /** The same for each purchase of one buyer, and not to be guessed: 20 letters and digits, which every gateway takes. */
  customerId: string;
  /** 0 allows only a single payment. Null leaves the choice to the gateway's contract. */
  maxInstallmentMonths: number | null;
  /** The shop's app, such as `myshop://`, to which a card issuer's app returns. */
  appScheme: string | null;
}

/** What the browser says happened in the window. The buyer can write anything here, so it proves nothing. */
export type WindowResult =
  | { kind: 'completed'; gatewayOrderId?: string | undefined; amount?: number | undefined; token?: string | undefined }
  | { kind: 'left' }
  | { kind: 'failed' }
  | { kind: 'already_paid' };

/** A gateway at any other address than its own is the sandbox, which serves a stand-in for the SDK. */
export function sdkAt(baseUrl: string, name: GatewayName, real: { api: string; sdk: string }): Sdk {
  // A real SDK hands over to card issuers, banks and other gateways, and nobody lists their hosts.
  if (baseUrl === real.api) return { url: real.sdk, reaches: 'https:' };
  return { url: `${baseUrl}/sdk/${name}.js`, reaches: new URL(baseUrl).origin };
}

/** Reads a script from `assets/` beside the calling module. */
export function windowScript(moduleUrl: string, name = 'window'): string {
  return readFileSync(new URL(`assets/${name}.js`, moduleUrl), 'utf8');
}

/** The window's keys are optional at start-up, because a shop with a payment page of its own never needs them here. */
export function windowKey<Name extends string>(settings: Partial<Record<NoInfer<Name>, string>>, name: Name): string {
  const value = settings[name];
  if (!value) throw new Error(`The hosted checkout needs the setting ${name}`);
  return value;
}
