import type { Order } from 'tongbo/client';
import { html, type Html } from '../platform/html.js';
import { MAX_QUANTITY, PRODUCTS, SELLERS, type Product } from './catalog.js';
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

export function homePage(texts: Texts, view: { balance: number; orders: Order[]; cartId: string }): Html {
  const { balance, orders, cartId } = view;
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
      ${
        orders.length > 0 &&
        html`<section>
          <h2>${texts.orders}</h2>
          ${history}
        </section>`
      }`,
  );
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
