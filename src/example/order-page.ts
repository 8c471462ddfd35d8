import type { Order, TongboEvent } from 'tongbo/client';
import { html, type Html } from '../platform/html.js';
import { badge, layout } from './pages.js';
import type { Texts } from './texts.js';

interface View {
  order: Order;
  /** Null when the webhooks go elsewhere. */
  events: TongboEvent[] | null;
  bankUrl: string;
}

export function orderPage(texts: Texts, { order, events, bankUrl }: View): Html {
  const { status, payment } = order;
  const amount = (label: string, won: number): Html | false => won > 0 && fact(label, texts.won(won));
  return layout(
    texts,
    html`<div id="live" aria-live="polite">
        <section id="order">
          <div class="row">
            <h1>${texts.order}</h1>
            ${badge(texts.orderStatus[status], status)}
          </div>
          <small class="number">${order.orderNo}</small>
          ${order.items.map((item) => line(texts, order, item))}
        </section>
        <section id="payment">
          <div class="row">
            <h2>${texts.payment}</h2>
            ${payment ? badge(texts.paymentStatus[payment.status], payment.status) : badge(texts.noPayment, '')}
          </div>
          ${amount(texts.points, order.pointAmount)}
          ${order.gateway && amount(texts.gateways[order.gateway][0]!, order.gatewayAmount)}
          ${payment && paidWith(texts, payment)}
          ${order.refunds.map((refund) => amount(texts.refundStatus[refund.status], refund.amount))}
        </section>
        ${actions(texts, order, bankUrl)}
        <section id="webhooks">
          <h2>${texts.webhooks}</h2>
          ${events?.map(({ type, occurredAt }) => fact(html`<code>${type}</code>`, clockTime(occurredAt)))}
          ${!events?.length && html`<small>${events ? texts.noWebhooks : texts.webhooksElsewhere}</small>`}
        </section>
      </div>
      <script type="module" src="/assets/watch.js"></script>`,
  );
}

function paidWith(texts: Texts, { card, easyPay, receiptUrl }: NonNullable<Order['payment']>): Html {
  const means = [easyPay?.provider, card?.issuer, card?.number].filter(Boolean).join(' ');
  return html`<div class="row">
    <small>${means}</small>
    ${receiptUrl && html`<a href="${receiptUrl}" target="_blank" rel="noopener">${texts.receipt}</a>`}
  </div>`;
}

function line(texts: Texts, order: Order, item: Order['items'][number]): Html {
  const hold = order.escrow.find(({ lineNo }) => lineNo === item.lineNo);
  const refundable = order.status === 'PAID' && item.refundedQuantity < item.quantity;
  const escrow = hold && `${texts.holdStatus[hold.status]} ${hold.amount > 0 ? texts.won(hold.amount) : ''}`.trim();
  return html`<div class="row line">
    <span>
      ${item.name} × ${item.quantity}
      <small>${texts.won(item.unitPrice * item.quantity)} ${hold && badge(escrow!, hold.status)}</small>
    </span>
    ${
      refundable &&
      html`<form method="post" action="/orders/${order.orderNo}/refund">
        <input type="hidden" name="refundsSoFar" value="${order.refunds.length}" />
        <button class="small" name="lineNo" value="${item.lineNo}">${texts.refundOne}</button>
      </form>`
    }
  </div>`;
}

function actions(texts: Texts, { orderNo, status, checkout, escrow }: Order, bankUrl: string): (Html | false)[] {
  const link = (url: string, label: string): Html =>
    html`<a class="button primary" href="${url}?lang=${texts.language}">${label}</a>`;
  const button = (action: string, label: string, style = ''): Html =>
    html`<form method="post" action="/orders/${orderNo}/${action}"><button class="${style}">${label}</button></form>`;
  const held = status === 'PAID' && escrow.some((hold) => hold.status === 'HELD');
  return [
    status === 'PENDING_PAYMENT' && link(checkout.url, texts.pay),
    status === 'WAITING_FOR_DEPOSIT' && link(bankUrl, texts.deposit),
    held && button('confirm-purchase', texts.confirmPurchase, 'primary'),
    ['PENDING_PAYMENT', 'WAITING_FOR_DEPOSIT', 'PAID'].includes(status) && button('cancel', texts.cancel),
  ];
}

function fact(label: string | Html, value: string): Html {
  return html`<div class="row"><span>${label}</span><span>${value}</span></div>`;
}

function clockTime(instant: string): string {
  return new Date(instant).toLocaleTimeString('en-GB', { timeZone: 'Asia/Seoul' });
}
