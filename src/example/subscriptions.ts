import { randomUUID } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Buyer, Schemas } from 'tongbo/client';
import { z } from 'zod';
import { PLAN, SAMPLE_CUSTOMER } from './catalog.js';
import type { Inbox } from './inbox.js';
import { formOf, keyOf, send, textsOf } from './requests.js';
import { aYearAfter, joinPage, subscriptionPage } from './subscription-pages.js';

/** What only the demo can do. No real shop has these, and Tongbo's API offers nothing like them. */
export interface DemoControls {
  /** In Seoul, by the demo's clock. */
  today(): string;
  isMoving(): boolean;
  moveTo(day: string): void;
  declines(billingMethodId: string): Promise<boolean>;
  setDeclines(billingMethodId: string, declines: boolean): Promise<void>;
}

interface Context {
  buyerOf: (request: FastifyRequest, reply: FastifyReply) => Promise<Buyer>;
  demo: () => DemoControls;
  inbox: Inbox | null;
}

type ById = { Params: { id: string } };

const CHARGES_SHOWN = 30;

export function serveSubscriptions(server: FastifyInstance, { buyerOf, demo, inbox }: Context): void {
  server.post('/cards', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const returnUrl = `${server.listeningOrigin}/subscribe`;
    const { url } = await buyer.createBillingSetup({ gateway: 'toss', customer: SAMPLE_CUSTOMER, returnUrl });
    return reply.redirect(`${url}?lang=${textsOf(request, reply).language}`, 303);
  });

  // Registering a card agrees to nothing, so the buyer sees the price once more and subscribes by a press of their own.
  server.get('/subscribe', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const { billingMethodId } = z.object({ billingMethodId: z.string().optional() }).parse(request.query);
    const card = (await buyer.listBillingMethods()).data.find(({ id }) => id === billingMethodId);
    if (!card) return reply.redirect('/', 303);
    return send(reply, joinPage(textsOf(request, reply), { card, formId: randomUUID() }));
  });

  server.post('/subscriptions', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const { billingMethodId } = z.object({ billingMethodId: z.string() }).parse(formOf(request));
    const { id } = await buyer.subscribe({ planId: PLAN.id, billingMethodId }, keyOf(request));
    return reply.redirect(`/subscriptions/${id}`, 303);
  });

  server.get<ById>('/subscriptions/:id', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    // Read first, so that a page which says that the clock has arrived shows all that happened on the way.
    const clock = { today: demo().today(), moving: demo().isMoving() };
    const subscription = await buyer.subscription(request.params.id).get();
    const [{ data: charges }, { data: cards }, declines] = await Promise.all([
      buyer.listOrders({ subscriptionId: subscription.id, limit: CHARGES_SHOWN }),
      buyer.listBillingMethods(),
      demo().declines(subscription.billingMethodId),
    ]);
    const card = cards.find(({ id }) => id === subscription.billingMethodId);
    const events = inbox?.of(subscription.id) ?? null;
    const view = { subscription, charges, card, events, declines, ...clock };
    return send(reply, subscriptionPage(textsOf(request, reply), view));
  });

  // A link is made when it is asked for, because it opens the page to whoever has it.
  server.post<ById>('/subscriptions/:id/manage', async (request, reply) => {
    const buyer = await buyerOf(request, reply);
    const { url } = await buyer.subscription(request.params.id).createLink();
    return reply.redirect(`${url}?lang=${textsOf(request, reply).language}`, 303);
  });

  /** Only for the subscription's own visitor. Another site's form comes without their cookie, and is not found. */
  function control(name: string, act: (form: unknown, subscription: Schemas['Subscription']) => unknown): void {
    server.post<ById>(`/subscriptions/:id/${name}`, async (request, reply) => {
      const subscription = await (await buyerOf(request, reply)).subscription(request.params.id).get();
      await act(formOf(request), subscription);
      return reply.redirect(`/subscriptions/${subscription.id}`, 303);
    });
  }
  // The form names a day and not a distance, so a double click moves the clock once.
  control('clock', (form) => {
    const day = z.iso.date().refine((date) => date <= aYearAfter(demo().today()));
    demo().moveTo(z.object({ day }).parse(form).day);
  });
  control('card', (form, { billingMethodId }) =>
    demo().setDeclines(billingMethodId, z.object({ declines: z.stringbool() }).parse(form).declines),
  );
}
