import type { Order, Schemas, TongboEvent } from 'tongbo/client';
import { html, type Html } from '../platform/html.js';
import { MAX_QUANTITY, PLAN, PRODUCTS, SELLERS, type Product } from './catalog.js';
import type { Texts } from './texts.js';

export function layout(texts: Texts, main: Html): Html {
  const other = texts.language === 'ko' ? 'en' : 'ko';
  return html`<!doctype html>
    <html lang="${texts.language}">
      <head>
        <meta charset="utf-8" />
        <title>${texts.shop}</title>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="stylesheet" href="/assets/shop.css" />
        <link rel="icon" href="data:," />
      </head>
      <body>
        <header class="row">
          <a class="brand" href="/">${texts.shop}</a>
          <a href="/?lang=${other}" lang="${other}">${texts.otherLanguage}</a>
        </header>
        <main>${main}</main>
      </body>
    </html>`;
}

/** A status in words, with the API's own name as its class. */
export function badge(label: string, status: string): Html {
  return html`<b class="badge ${status}">${label}</b>`;
}

export function fact(label: string | Html, value: string): Html {
  return html`<div class="row"><span>${label}</span><span>${value}</span></div>`;
}

/** `events` is null when the webhooks go elsewhere. */
export function webhooksSection(texts: Texts, events: TongboEvent[] | null, when: (instant: string) => string): Html {
  return html`<section id="webhooks">
    <h2>${texts.webhooks}</h2>
    ${events?.map(({ type, occurredAt }) => fact(html`<code>${type}</code>`, when(occurredAt)))}
    ${!events?.length && html`<small>${events ? texts.noWebhooks : texts.webhooksElsewhere}</small>`}
  </section>`;
}

interface HomeView {
  balance: number;
  orders: Order[];
  subscriptions: Schemas['Subscription'][];
  cartId: string;
}

export function homePage(texts: Texts, { balance, orders, subscriptions, cartId }: HomeView): Html {
  const gateways = Object.entries(texts.gateways).map(
    ([gateway, [name, hint]], index) =>
      html`<label class="choice">
        <input type="radio" name="gateway" value="${gateway}" ${index === 0 && 'checked'} />
        <span>${name} <small>${hint}</small></span>
      </label>`,
  );
  const history = orders.map(
    ({ orderNo, checkout, totalAmount, status }) =>
      html`<a class="row" href="/orders/${orderNo}">
        <span>${checkout.orderName} <small>${texts.won(totalAmount)}</small></span>
        ${badge(texts.orderStatus[status], status)}
      </a>`,
  );
  return layout(
    texts,
    html`<p class="intro">${texts.intro}</p>
      <form method="post" action="/orders">
        <input type="hidden" name="cartId" value="${cartId}" />
        <section>
          <h1>${texts.goods}</h1>
          ${PRODUCTS.map((product, index) => productRow(texts, product, index === 0 ? 1 : 0))}
        </section>
        <section>
          <h2>${texts.paying}</h2>
          <label class="row">
            <span>${texts.usePoints} <small>${texts.balance(texts.won(balance))}</small></span>
            <input
              class="wide"
              type="number"
              name="points"
              min="0"
              max="${balance}"
              value="${Math.min(balance, 3000)}"
            />
          </label>
          ${gateways}
        </section>
        <button class="primary">${texts.placeOrder}</button>
      </form>
      ${planSection(texts, subscriptions)}
      ${
        orders.length > 0 &&
        html`<section>
          <h2>${texts.orders}</h2>
          ${history}
        </section>`
      }`,
  );
}

function planSection(texts: Texts, all: HomeView['subscriptions']): Html {
  const { subscription: words } = texts;
  const begun = all.filter(({ cancelCause }) => cancelCause !== 'FIRST_CHARGE_FAILED');
  const plan = html`<span>${PLAN.name[texts.language]} <small>${words.monthly(texts.won(PLAN.amount))}</small></span>`;
  return html`<section id="plan">
    <h2>${words.title}</h2>
    ${
      begun.every(({ status }) => status === 'CANCELED') &&
      html`<form class="row" method="post" action="/cards">
          ${plan}<span><button class="small">${words.subscribe}</button></span>
        </form>
        <small>${words.hint}</small>`
    }
    ${begun.map(
      ({ id, status }) =>
        html`<a class="row" href="/subscriptions/${id}">${plan} ${badge(words.status[status], status)}</a>`,
    )}
  </section>`;
}

function productRow(texts: Texts, { sku, name, unitPrice, sellerId, taxFree }: Product, quantity: number): Html {
  const facts = [texts.won(unitPrice), sellerId ? SELLERS[sellerId].name : texts.ownGoods, taxFree && texts.taxFree];
  return html`<label class="row">
    <span>${name[texts.language]} <small>${facts.filter(Boolean).join(' · ')}</small></span>
    <input type="number" name="${sku}" min="0" max="${MAX_QUANTITY}" value="${quantity}" />
  </label>`;
}

export function problemPage(texts: Texts, message: string): Html {
  return layout(
    texts,
    html`<section>
        <h1>${texts.problem}</h1>
        <p role="alert">${message}</p>
      </section>
      <a class="button" href="/">${texts.home}</a>`,
  );
}
