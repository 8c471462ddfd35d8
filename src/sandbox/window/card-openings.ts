import { z } from 'zod';
import type { RegisterResult } from '../control/api.js';
import { httpUrl, INPUTS, type GatewayName, type Parsed } from '../control/inputs.js';
import { checkCardWindow } from '../portone/providers.js';
import type { Processor } from '../state/processor.js';
import { GatewayError, parse } from '../wire/protocol.js';
import { languageOfLocale, portOneCustomer, tossCustomer, type Answer } from './openings.js';
import type { Language } from './texts.js';

/** What a shop's page asked an SDK for, to register a card. */
export interface CardOpening {
  registration: Parsed<'registerCard'>;
  language?: Language;
  redirects: boolean;
  /** Without a result, the buyer quit. */
  answer(result?: RegisterResult): Answer;
}

const QUIT = 'The buyer closed the window.';

const tossRequest = z.object({ ...tossCustomer, method: z.literal('CARD'), successUrl: httpUrl, failUrl: httpUrl });

const portOneRequest = z.object({
  storeId: z.string(),
  channelKey: z.string(),
  billingKeyMethod: z.enum(['CARD', 'EASY_PAY']),
  issueId: z.string().optional(),
  issueName: z.string().optional(),
  customer: portOneCustomer,
  locale: z.string().optional(),
  redirectUrl: httpUrl.optional(),
  forceRedirect: z.boolean().default(false),
});

function openToss({ credentials }: Processor, input: unknown): CardOpening {
  const { clientKey, customerKey, successUrl, failUrl } = parse(tossRequest, input);
  if (clientKey.includes('_gck_')) throw new GatewayError('NOT_SUPPORTED_WIDGET_KEY', 'This window takes a ck key.');
  if (clientKey !== (credentials.tossBillingClientKey ?? credentials.tossClientKey)) {
    throw new GatewayError('NOT_SUPPORTED_METHOD', 'This key has no contract for automatic payments.');
  }
  return {
    registration: INPUTS.registerCard.parse({ gateway: 'toss', customerKey }),
    redirects: true,
    answer: (result) =>
      result
        ? { url: successUrl, fields: { customerKey, authKey: result.authKey } }
        : { url: failUrl, fields: { code: 'PAY_PROCESS_CANCELED', message: QUIT } },
  };
}

function openPortOne({ credentials, switches }: Processor, input: unknown): CardOpening {
  const request = parse(portOneRequest, input);
  const { portoneStoreId, portoneChannelKey, portoneBillingChannelKey = portoneChannelKey } = credentials;
  if (request.storeId !== portoneStoreId) throw new GatewayError('StoreNotFound', 'There is no such store.');
  if (request.channelKey !== portoneBillingChannelKey) {
    throw new GatewayError('ChannelNotFound', 'There is no such channel for billing keys.');
  }
  checkCardWindow(switches.portoneProvider, request);
  const url = request.forceRedirect ? request.redirectUrl : undefined;
  const customerKey = request.customer?.customerId || 'anonymous';
  return {
    registration: INPUTS.registerCard.parse({ gateway: 'portone', customerKey }),
    language: languageOfLocale(request.locale),
    redirects: url !== undefined,
    answer(result) {
      const outcome = result
        ? { billingKey: result.billingKey ?? 'NEEDS_CONFIRMATION', billingIssueToken: result.authKey }
        : { code: 'FAILURE_TYPE_PG', message: QUIT, pgCode: 'PAY_PROCESS_CANCELED' };
      return { url, fields: { transactionType: 'ISSUE_BILLING_KEY', ...outcome } };
    },
  };
}

/** Each throws a `GatewayError` for what the real SDK would refuse before it shows a window. */
export const CARD_OPENERS: Record<GatewayName, (processor: Processor, input: unknown) => CardOpening> = {
  toss: openToss,
  portone: openPortOne,
};
