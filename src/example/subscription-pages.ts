import { DateTime } from 'luxon';
import type { Order, Schemas, TongboEvent } from 'tongbo/client';
import { html, type Html } from '../platform/html.js';
import { PLAN } from './catalog.js';
import { badge, fact, layout, webhooksSection } from './pages.js';
import type { Texts } from './texts.js';

type Card = Schemas['BillingMethod'];

interface View {
  subscription: Schemas['Subscription'];
  /** Newest first. */
  charges: Order[];
  /** Left out once it is removed. */
  card: Card | undefined;
  /** Null when the webhooks go elsewhere. */
  events: TongboEvent[] | null;
  today: string;
  moving: boolean;
  declines: boolean;
}

const EVENTS_SHOWN = 8;

const inSeoul = (time: string): DateTime => DateTime.fromISO(time, { zone: 'Asia/Seoul' });
const dayOf = (time: DateTime): string => time.toFormat('yyyy-MM-dd');

export function aYearAfter(day: string): string {
  return dayOf(inSeoul(day).plus({ years: 1 }));
}

export function joinPage(texts: Texts, { card, formId }: { card: Card; formId: string }): Html {
  const { subscription: words } = texts;
  return layout(
    texts,
    html`<form method="post" action="/subscriptions">
      <input type="hidden" name="formId" value="${formId}" />
      <input type="hidden" name="billingMethodId" value="${card.id}" />
      <section>
        <h1>${PLAN.name[texts.language]}</h1>
        ${fact(words.price, words.monthly(texts.won(PLAN.amount)))} ${fact(words.card, nameOf(card))}
        <small>${words.terms}</small>
      </section>
      <button class="primary">${words.join(texts.won(PLAN.amount))}</button>
    </form>`,
  );
}

export function subscriptionPage(texts: Texts, view: View): Html {
  const { subscription: words } = texts;
  const { id, status, amount, currentPeriodEnd, nextChargeAt, cancelAtPeriodEnd, cancelCause } = view.subscription;
  const events = view.events?.slice(-EVENTS_SHOWN).reverse() ?? null;
  return layout(
    texts,
    html`<div id="live" aria-live="polite">
        <section id="subscription">
          <div class="row">
            <h1>${PLAN.name[texts.language]}</h1>
            ${badge(words.status[status], status)}
          </div>
          ${status === 'PAST_DUE' && html`<p>${nextChargeAt ? words.pastDue : words.needsCard}</p>`}
          ${cancelCause === 'UNPAID' && html`<p>${words.unpaid}</p>`}
          ${fact(words.price, words.monthly(texts.won(amount)))} ${view.card && fact(words.card, nameOf(view.card))}
          ${nextChargeAt && fact(words.nextCharge, dayOf(inSeoul(nextChargeAt)))}
          ${cancelAtPeriodEnd && status !== 'CANCELED' && fact(words.endsOn, currentPeriodEnd)}
          <form method="post" action="/subscriptions/${id}/manage" target="_blank">
            <button>${status === 'CANCELED' ? words.open : words.manage}</button>
          </form>
        </section>
        ${demoSection(texts, view)}
        <section id="charges">
          <h2>${words.charges}</h2>
          ${view.charges.map((order) => charge(texts, order))}
        </section>
        ${webhooksSection(texts, events, (instant) => dayOf(inSeoul(instant)))}
      </div>
      <script type="module" src="/assets/watch.js"></script>`,
  );
}

function demoSection({ demo: words }: Texts, { subscription, today, moving, declines }: View): Html {
  const { id, status, nextChargeAt } = subscription;
  const tomorrow = dayOf(inSeoul(today).plus({ days: 1 }));
  const chargeDay = nextChargeAt && dayOf(inSeoul(nextChargeAt));
  const move = (label: string, day: string | null): Html =>
    html`<button class="small" name="day" value="${day ?? ''}" ${(moving || !day) && 'disabled'}>${label}</button>`;
  return html`<section id="demo">
    <div class="row">
      <h2>${words.title}</h2>
      <span>${moving && badge(words.moving, 'IN_PROGRESS')} <time>${today}</time></span>
    </div>
    <small>${words.about}</small>
    <form class="buttons" method="post" action="/subscriptions/${id}/clock">
      ${move(words.day, tomorrow)} ${move(words.nextCharge, chargeDay && chargeDay < tomorrow ? tomorrow : chargeDay)}
      ${move(words.year, aYearAfter(today))}
    </form>
    ${
      status !== 'CANCELED' &&
      html`<form class="buttons" method="post" action="/subscriptions/${id}/card">
        <button class="small" name="declines" value="${String(!declines)}">
          ${declines ? words.accept : words.decline}
        </button>
      </form>`
    }
  </section>`;
}

function charge(texts: Texts, { orderNo, createdAt, totalAmount, status }: Order): Html {
  return html`<a class="row" href="/orders/${orderNo}">
    <span>${dayOf(inSeoul(createdAt))}</span>
    <span>${badge(texts.orderStatus[status], status)} ${texts.won(totalAmount)}</span>
  </a>`;
}

function nameOf({ card }: Card): string {
  return [card.issuer, card.number].filter(Boolean).join(' ');
}
