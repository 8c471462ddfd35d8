import { html, type Html } from '../../platform/html.js';
import { seoulDateTime } from '../../platform/seoul.js';
import { easyPayProvider, paymentMethod, type GatewayName } from '../control/inputs.js';
import type { Payment } from '../state/records.js';
import type { Answer } from './openings.js';
import { TEXTS, type Language, type Texts } from './texts.js';
import type { CardWindow, OpenWindow, PayWindow } from './windows.js';

const caption = ([name, hint]: string[]): Html => html`<span><b>${name}</b> <small>${hint}</small></span>`;

export class Pages {
  private readonly texts: Texts;

  constructor(readonly language: Language) {
    this.texts = TEXTS[language];
  }

  window({ purchase, plans }: PayWindow): Html {
    const { texts } = this;
    const amount = texts.won(purchase.amount);

    const methods = paymentMethod.options.map(
      (method) =>
        html`<label class="option">
          <input type="radio" name="method" value="${method}" ${method === purchase.method && 'checked'} />
          ${caption(texts.methods[method])}
        </label>`,
    );
    const apps = easyPayProvider.options.map(
      (app) =>
        html`<option value="${app}" ${app === purchase.easyPayProvider && 'selected'}>${texts.apps[app]}</option>`,
    );
    const months = plans.map((plan) => html`<option value="${plan}">${texts.plan(plan)}</option>`);
    const failures = Object.entries(texts.actions).map(
      ([action, text]) => html`<button class="option" name="action" value="${action}">${caption(text)}</button>`,
    );
    return this.page(
      texts.windowTitle,
      html`<section class="card">
          <small>${texts.standsInFor[purchase.gateway]}</small>
          <h1>${purchase.orderName}</h1>
          <p class="amount">${amount}</p>
          <small><code>${purchase.orderId}</code></small>
        </section>
        <form method="post">
          <fieldset>
            <legend>${texts.method}</legend>
            ${methods}
            <label class="receipt"><input type="checkbox" name="cashReceipt" /> ${texts.cashReceipt}</label>
            ${purchase.gateway === 'toss' && html`<label class="receipt"><input type="checkbox" name="escrow" /> ${texts.escrow}</label>`}
            <label class="app"
              >${texts.app}
              <select name="easyPayProvider">
                ${apps}
              </select></label
            >
            <label class="plan"
              >${texts.installments}
              <select name="installmentMonths">
                ${months}
              </select></label
            >
          </fieldset>
          <div class="buttons">
            <button class="primary" name="action" value="pay">${texts.pay(amount)}</button>
            <button name="action" value="quit">${texts.quit}</button>
          </div>
          <fieldset class="failures">
            <legend>${texts.failures}</legend>
            ${failures}
          </fieldset>
        </form>`,
    );
  }

  cardWindow({ registration }: CardWindow): Html {
    const { texts } = this;
    const cards = Object.entries(texts.cards).map(
      ([card, text]) =>
        html`<label class="option">
          <input type="radio" name="card" value="${card}" ${card === 'good' && 'checked'} />
          ${caption(text)}
        </label>`,
    );
    return this.page(
      texts.cardTitle,
      html`<section class="card">
          <small>${texts.standsInFor[registration.gateway]}</small>
          <h1>${texts.cardTitle}</h1>
          <small><code>${registration.customerKey}</code></small>
        </section>
        <form method="post">
          <fieldset>
            <legend>${texts.testCard}</legend>
            ${cards}
          </fieldset>
          <div class="buttons">
            <button class="primary" name="action" value="register">${texts.register}</button>
            <button name="action" value="quit">${texts.quit}</button>
          </div>
        </form>`,
    );
  }

  abandoned(gateway: GatewayName): Html {
    return this.notice(this.texts.abandonedTitle, this.texts.abandoned[gateway]);
  }

  gone(): Html {
    return this.notice(this.texts.goneTitle, this.texts.gone);
  }

  /** Hands the result to the SDK in the page around this frame. */
  report({ opener }: OpenWindow, { fields }: Answer): Html {
    return this.page(
      this.texts.returning,
      html`<script src="/assets/report.js" data-opener="${opener}" data-result="${JSON.stringify(fields)}"></script>`,
    );
  }

  bank(waiting: Payment[], deposited: Payment | undefined): Html {
    const { texts } = this;
    const accounts = waiting.map(
      ({ id, amount, terms, account }) =>
        html`<form class="card" method="post" action="/accounts/${id}/deposit?lang=${this.language}">
          <h2>${terms.orderName}</h2>
          <p>${texts.bank} <code>${account!.number}</code></p>
          <small>${texts.dueBy(seoulDateTime(new Date(account!.dueAt)).slice(0, 16).replace('T', ' '))}</small>
          <button class="primary">${texts.deposit(texts.won(amount))}</button>
        </form>`,
    );
    return this.page(
      texts.bankTitle,
      html`<h1>${texts.bankTitle}</h1>
        ${deposited?.account && html`<p class="done" role="status">${texts.deposited(deposited.account.number)}</p>`}
        <p>${waiting.length > 0 ? texts.bankIntro : texts.noAccounts}</p>
        ${accounts}`,
    );
  }

  private notice(title: string, text: string): Html {
    return this.page(
      title,
      html`<section class="card">
        <h1>${title}</h1>
        <p>${text}</p>
      </section>`,
    );
  }

  private page(title: string, content: Html): Html {
    const { texts, language } = this;
    const other = language === 'ko' ? 'en' : 'ko';
    return html`<!doctype html>
      <html lang="${language}">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${title} · Tongbo</title>
          <link rel="icon" href="data:," />
          <link rel="stylesheet" href="/assets/window.css" />
        </head>
        <body>
          <header>
            <b class="badge">${texts.sandbox}</b>
            <small>${texts.noRealMoney}</small>
            <a href="?lang=${other}" lang="${other}">${texts.otherLanguage}</a>
          </header>
          <main>${content}</main>
        </body>
      </html>`;
  }
}
