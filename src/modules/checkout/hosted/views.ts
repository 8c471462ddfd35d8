import { html, type Html } from '../../../platform/html.js';
import { sum } from '../../../platform/money.js';
import { traitsOf } from '../../order/index.js';
import type { CustomerField, Widget } from '../../payment/index.js';
import type { OrderView } from '../order-view.js';
import type { Offer } from './offer.js';
import { takesRequest, type ReceiptState } from './receipt-state.js';
import { shopUrlOf } from './stage.js';
import { failureNotice, formatTime, formatWon, type Notice, type Texts } from './texts.js';
import type { VisitView } from './visit.js';

const CUSTOMER_INPUTS: Record<CustomerField, Html> = {
  name: html`type="text" autocomplete="name" maxlength="100"`,
  phone: html`type="tel" autocomplete="tel" maxlength="30"`,
  email: html`type="email" autocomplete="email" maxlength="254"`,
};

export function payView(order: OrderView, texts: Texts, offers: Offer[], widget: Widget | null, notice?: Notice): Html {
  const needsGateway = order.gatewayAmount > 0;
  const payable = !needsGateway || offers.length > 0;
  const action = needsGateway ? texts.pay(formatWon(texts, order.gatewayAmount)) : texts.complete;
  const shopUrl = shopUrlOf(order, 'pay');
  return html`<h1>${traitsOf(order).fillsWallet ? texts.topUp : texts.checkout}</h1>
    <noscript><p class="notice">${texts.needsScript}</p></noscript>
    <form id="${needsGateway ? 'pay' : 'complete'}">
      ${summary(order, texts, texts.toPay)}
      ${needsGateway && payable && html`<div class="card">${widget ? widgetPlace(widget, offers) : methodChoice(offers, texts)}</div>`}
      ${needsGateway && customerFields(offers, texts)}
      <div class="dock">
        <p class="notice" role="alert">${payable ? notice && texts.notices[notice] : texts.tooSmall}</p>
        ${payable && html`<button class="button">${action}</button>`}
      </div>
    </form>
    <p class="fine">${texts.payBefore(formatTime(texts, order.expiresAt))}</p>
    ${shopUrl && html`<a class="fine" href="${shopUrl}">${texts.backToShop}</a>`}`;
}

export function outcomeView(
  { order, stage, receipt }: VisitView & { stage: keyof Texts['stages'] },
  texts: Texts,
): Html {
  const shopUrl = shopUrlOf(order, stage);
  const account = stage === 'deposit' && order.payment?.virtualAccount;
  const lastRow = { paid: texts.paid, deposit: texts.toPay, waiting: texts.toPay, canceled: null, failed: null };
  const why = stage === 'failed' && failureNotice(texts, order.payment?.failure?.code);
  return html`${headline(stage, texts.stages[stage])} ${why && html`<p class="notice">${why}</p>`}
    ${
      account &&
      html`<dl class="card">
        ${row(texts.bank, account.bank)} ${row(texts.account, copyable(account.number, account.number, texts))}
        ${row(texts.depositAmount, copyable(formatWon(texts, order.gatewayAmount), String(order.gatewayAmount), texts))}
        ${row(texts.depositBy, formatTime(texts, account.dueAt))}
      </dl>`
    }
    ${summary(order, texts, lastRow[stage])} ${stage === 'paid' && paidWith(order, texts)}
    ${receipt && receiptView(receipt, texts)}
    ${shopUrl && html`<a class="button ${stage === 'paid' ? '' : 'quiet'}" href="${shopUrl}">${texts.backToShop}</a>`}
    <p class="fine">${texts.orderNo} ${order.orderNo}</p>`;
}

/** An empty `href` repeats the request, with whatever the gateway put in its address. */
export function troubleView(texts: Texts): Html {
  return html`${headline('trouble', texts.trouble)} <a class="button" href="">${texts.tryAgain}</a>`;
}

export function headline(kind: string, [title, advice]: string[]): Html {
  return html`<section class="outcome ${kind}">
    <h1>${title}</h1>
    <p>${advice}</p>
  </section>`;
}

/** `gatewayLabel` names the gateway's share, or is null where that was never paid or has gone back. */
function summary(order: OrderView, texts: Texts, gatewayLabel: string | null): Html {
  const won = (amount: number): string => formatWon(texts, amount);
  const less = (label: string, amount: number): Html | false => amount > 0 && row(label, `−${won(amount)}`);
  const lines = order.items.map(
    ({ name, quantity, unitPrice }) =>
      html`<li class="row">
        <span
          >${traitsOf(order).fillsWallet ? texts.topUp : name}
          ${quantity > 1 && html`<small>× ${quantity}</small>`}</span
        >
        <span>${won(unitPrice * quantity)}</span>
      </li>`,
  );
  const discounted = sum(order.items, (line) => line.unitPrice * line.quantity) - order.totalAmount;
  return html`<section class="card">
    <h2>${texts.summary}</h2>
    <ul>
      ${lines}
    </ul>
    <dl>
      ${less(texts.discount, discounted - sum(order.discounts, ({ amount }) => amount))}
      ${order.discounts.map(({ name, amount }) => less(name, amount))}
      ${(!gatewayLabel || order.totalAmount !== order.gatewayAmount) && row(texts.total, won(order.totalAmount))}
      ${
        gatewayLabel && [
          less(texts.points, order.pointAmount),
          less(texts.wallet, order.walletAmount),
          row(gatewayLabel, won(order.gatewayAmount), 'strong'),
        ]
      }
      ${order.refundedAmount > 0 && row(texts.refunded, won(order.refundedAmount))}
    </dl>
  </section>`;
}

function paidWith({ payment }: OrderView, texts: Texts): Html | null {
  if (!payment || !(payment.card ?? payment.easyPay ?? payment.receiptUrl)) return null;
  const { card, easyPay, receiptUrl } = payment;
  const words = texts.paidWith;
  const known = (label: string, value?: string | null): Html | null => (value ? row(label, value) : null);
  return html`<section class="card">
    <h2>${words.title}</h2>
    <dl>
      ${known(words.easyPay, easyPay?.provider)} ${known(words.issuer, card?.issuer)}
      ${known(words.number, card?.number)}
      ${card && row(words.installments, card.installmentMonths > 1 ? words.months(card.installmentMonths) : words.inFull)}
      ${known(words.approvalNo, card?.approvalNo)}
      ${receiptUrl && row(words.receipt, html`<a href="${receiptUrl}" target="_blank" rel="noopener">${words.view}</a>`)}
    </dl>
  </section>`;
}

export function row(label: string, value: string | Html, emphasis = ''): Html {
  return html`<div class="row ${emphasis}">
    <dt>${label}</dt>
    <dd>${value}</dd>
  </div>`;
}

function copyable(shown: string, copied: string, texts: Texts): Html {
  return html`<b>${shown}</b><button class="button quiet small" data-copy="${copied}" hidden>${texts.copy}</button>`;
}

function methodChoice(offers: Offer[], texts: Texts): Html {
  return html`<fieldset>
    <legend>${texts.method}</legend>
    ${offers.map(({ method }, index) => {
      const [name, hint] = texts.methods[method];
      return choice('method', method, index === 0, html`${name} <small>${hint}</small>`);
    })}
  </fieldset>`;
}

/** The gateway draws its own choice of methods here, and the page's script holds that choice to what is offered. */
function widgetPlace({ elementIds }: Widget, offers: Offer[]): Html {
  return html`<div id="widget" data-offered="${offers.map(({ method }) => method).join(' ')}">
    ${elementIds.map((id) => html`<div id="${id}"></div>`)}
  </div>`;
}

/** Every field that some method asks for. The page's script shows those of the method that is chosen. */
export function customerFields(offers: Offer[], { customer }: Texts): Html | false {
  const fields = (Object.keys(CUSTOMER_INPUTS) as CustomerField[]).flatMap((field) => {
    const methods = offers.filter(({ asks }) => asks.includes(field)).map(({ method }) => method);
    if (methods.length === 0) return [];
    return html`<label class="field" data-methods="${methods.join(' ')}">
      <small>${customer[field]}</small>
      <input name="${field}" ${CUSTOMER_INPUTS[field]} required />
    </label>`;
  });
  return (
    fields.length > 0 &&
    html`<div id="customer" class="card">
      <fieldset>
        <legend>${customer.title}</legend>
        ${fields}
        <small>${customer.why}</small>
      </fieldset>
    </div>`
  );
}

function receiptView(state: ReceiptState, { receipt }: Texts): Html {
  if (!takesRequest(state)) return html`<p class="card" role="status">${receipt[state]}</p>`;
  return html`<form id="receipt" class="card" method="post">
    <fieldset class="pair">
      <legend>${receipt.title}</legend>
      ${choice('type', 'PERSONAL', true, receipt.PERSONAL)} ${choice('type', 'BUSINESS', false, receipt.BUSINESS)}
    </fieldset>
    <label class="field">
      <small>${receipt.number}</small>
      <input name="identityNumber" inputmode="numeric" autocomplete="off" maxlength="40" required />
    </label>
    <p class="notice" role="alert">${state === 'notIssued' && receipt.notIssued}</p>
    <button class="button quiet">${receipt.request}</button>
  </form>`;
}

function choice(name: string, value: string, checked: boolean, label: string | Html): Html {
  return html`<label class="choice">
    <input type="radio" name="${name}" value="${value}" ${checked && 'checked'} />
    <span>${label}</span>
  </label>`;
}
