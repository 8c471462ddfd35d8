import { randomUUID } from 'node:crypto';
import { parse, serialize } from 'cookie';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { OutcomeUnknownError, RefusedError, type Buyer, type Order, type Schemas, type Tongbo } from 'tongbo/client';
import { z } from 'zod';
import { MAX_QUANTITY, PRODUCTS, SAMPLE_ACCOUNT, SAMPLE_CUSTOMER, WELCOME_POINTS } from './catalog.js';
import type { Inbox } from './inbox.js';
import { isPaidInCash, orderPage } from './order-page.js';
import { homePage, problemPage } from './pages.js';
import { COOKIE, formOf, keyOf, send, textsOf } from './requests.js';
import { serveSubscriptions, type DemoControls } from './subscriptions.js';
import { wordsFor, type Texts } from './texts.js';

interface Context {
  tongbo: () => Tongbo;
  demo: () => DemoControls;
  inbox: Inbox | null;
  bankUrl: string;
}

type ByOrder = { Params: { orderNo: string } };

const whole = z.coerce.number().int().min(0);
const quantities = z.object(Object.fromEntries(PRODUCTS.map(({ sku }) => [sku, whole.max(MAX_QUANTITY).default(0)])));
const cart = z.object({ cartId: z.uuid(), points: whole.default(0), gateway: z.enum(['toss', 'portone']) });

const receiptRequest = z.object({ type: z.enum(['PERSONAL', 'BUSINESS']), identityNumber: z.string().trim() });

export function serveStorefront(server: FastifyInstance, { tongbo, demo, inbox, bankUrl }: Context): void {
  /** Stands in for a sign-in: the cookie cannot be guessed, and names no buyer from outside this shop. */
  async function buyerOf(request: FastifyRequest, reply: FastifyReply): Promise<Buyer> {
    const known = z.uuid().safeParse(parse(request.headers.cookie ?? '').example_buyer).data;
    const visitor = known ?? randomUUID();
    const buyer = tongbo().buyer(`example-${visitor}`);
    if (!known) {
      await buyer.grantPoints({ amount: WELCOME_POINTS, reason: 'Welcome' });
      reply.header('set-cookie', serialize('example_buyer', visitor, COOKIE));
    }
    return buyer;
  }

  server.get('/', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const [{ balance }, { data: all }, { data: subscriptions }] = await Promise.all([
      buyer.getPoints(),
      buyer.listOrders({ limit: 100 }),
      buyer.listSubscriptions({ limit: 5 }),
    ]);
    // A subscription's charges are orders too, and its own page lists them.
    const orders = all.filter(({ kind }) => kind !== 'SUBSCRIPTION').slice(0, 10);
    return send(reply, homePage(textsOf(request, reply), { balance, orders, subscriptions, cartId: randomUUID() }));
  });

  serveSubscriptions(server, { buyerOf, demo, inbox });

  server.post('/orders', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const texts = textsOf(request, reply);
    const { cartId, points, gateway } = cart.parse(formOf(request));
    const chosen = quantities.parse(formOf(request));
    // The browser says what and how many. Prices come from the catalogue.
    const items = PRODUCTS.map(({ name, ...product }) => {
      return { ...product, name: name[texts.language], quantity: chosen[product.sku]! };
    }).filter(({ quantity }) => quantity > 0);
    if (items.length === 0) return send(reply.code(400), problemPage(texts, texts.emptyCart));

    const total = items.reduce((sum, { unitPrice, quantity }) => sum + unitPrice * quantity, 0);
    const order = await buyer.placeOrder(
      {
        items,
        gateway,
        pointAmount: Math.min(points, total),
        customer: SAMPLE_CUSTOMER,
        metadata: { cartId },
        returnUrl: `${server.listeningOrigin}/return`,
      },
      keyOf(request, texts.language),
    );
    return reply.redirect(`${order.checkout.url}?lang=${texts.language}`, 303);
  });

  // Coming back proves nothing. The order's page asks Tongbo what happened.
  server.get('/return', (request, reply) => {
    const { orderNo } = z.object({ orderNo: z.string().min(1) }).parse(request.query);
    return reply.redirect(`/orders/${encodeURIComponent(orderNo)}`, 303);
  });

  server.get<ByOrder>('/orders/:orderNo', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const order = await buyer.getOrder(request.params.orderNo);
    const cashReceipt = await cashReceiptOf(buyer, order);
    const events = inbox?.of(order.orderNo) ?? null;
    return send(reply, orderPage(textsOf(request, reply), { order, cashReceipt, events, bankUrl }));
  });

  function action(name: string, act: (buyer: Buyer, order: Order, request: FastifyRequest) => Promise<unknown>): void {
    server.post<ByOrder>(`/orders/:orderNo/${name}`, async (request, reply) => {
      const buyer = await buyerOf(request, reply);
      const order = await buyer.getOrder(request.params.orderNo);
      await act(buyer, order, request);
      return reply.redirect(`/orders/${order.orderNo}`, 303);
    });
  }
  action('refund', (buyer, order, request) => {
    const { lineNo } = z.object({ lineNo: whole }).parse(formOf(request));
    return buyer.refund(order.orderNo, { ...refundTerms(order), items: [{ lineNo, quantity: 1 }] }, keyOf(request));
  });
  action('cancel', (buyer, order) => buyer.cancel(order.orderNo, refundTerms(order)));
  action('confirm-purchase', (buyer, order) => buyer.confirmPurchase(order.orderNo));

  action('cash-receipt', (buyer, order, request) =>
    buyer.requestCashReceipt(order.orderNo, receiptRequest.parse(formOf(request))),
  );

  server.setErrorHandler((error: FastifyError, request, reply) => {
    const texts = textsOf(request, reply);
    const [status, message] = explain(error, texts);
    return send(reply.code(status), problemPage(texts, message));
  });
  server.setNotFoundHandler((request, reply) => {
    const texts = textsOf(request, reply);
    return send(reply.code(404), problemPage(texts, texts.notFound));
  });
}

function explain(error: FastifyError, texts: Texts): [status: number, message: string] {
  if (error instanceof OutcomeUnknownError) return [503, texts.unknownOutcome];
  if (error instanceof z.ZodError) return [400, texts.badInput];
  const status = error instanceof RefusedError ? error.status : (error.statusCode ?? 500);
  if (status === 500) console.error(error);
  const general = status === 400 ? texts.badInput : status === 404 ? texts.notFound : texts.trouble;
  return [status, wordsFor(texts, error.code) ?? general];
}

async function cashReceiptOf(buyer: Buyer, order: Order): Promise<Schemas['CashReceipt'] | null> {
  if (!isPaidInCash(order)) return null;
  try {
    return await buyer.getCashReceipt(order.orderNo);
  } catch (error) {
    if (error instanceof RefusedError && error.code === 'CASH_RECEIPT_NOT_FOUND') return null;
    throw error;
  }
}

function refundTerms({ payment }: Order): { reason: string; refundAccount: typeof SAMPLE_ACCOUNT | null } {
  return { reason: '단순 변심', refundAccount: payment?.method === 'VIRTUAL_ACCOUNT' ? SAMPLE_ACCOUNT : null };
}
