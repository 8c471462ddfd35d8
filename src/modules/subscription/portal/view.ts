/** The buyer's page. It has no script: each button is a form whose address says all that it asks. */
import { html, type Html } from '../../../platform/html.js';
import type { Language } from '../../../platform/http/pages.js';
import { seoulDate } from '../../../platform/seoul.js';
import type { DetailView } from '../details.js';
import { TEXTS, type Notice, type Texts } from './texts.js';

export const ACTIONS = ['consent', 'card', 'retry', 'resume', 'cancel', 'cancel-now'] as const;
export type Action = (typeof ACTIONS)[number];

export interface Visit {
  token: string;
  language: Language;
  today: string;
  notice?: Notice | undefined;
}

/** What the parts of the page are written with. */
interface Pen {
  texts: Texts;
  today: string;
  won: (amount: number) => string;
  day: (date: string) => string;
  button: (action: Action, label: string, options?: { quiet?: boolean; amount?: number }) => Html;
}

export function portalView(details: DetailView, visit: Visit): Html {
  const pen = penFor(visit);
  const other = visit.language === 'ko' ? 'en' : 'ko';
  const live = details.subscription.status !== 'CANCELED';
  return html`<div class="row">
      <h1>${details.planName}</h1>
      <a class="fine" href="?lang=${other}" lang="${other}">${pen.texts.otherLanguage}</a>
    </div>
    ${visit.notice && html`<p class="notice" role="alert">${pen.texts.notices[visit.notice]}</p>`}
    ${summary(details, pen)} ${live && [consent(details, pen), card(details, pen), cancel(details, pen)]}
    ${charges(details, pen)}`;
}

function penFor({ token, language, today }: Visit): Pen {
  const texts = TEXTS[language];
  const days = new Intl.DateTimeFormat(texts.locale, { dateStyle: 'medium', timeZone: 'UTC' });
  return {
    texts,
    today,
    won: (amount) => texts.won(amount.toLocaleString(texts.locale)),
    day: (date) => days.format(new Date(date)),
    button: (action, label, { quiet, amount } = {}) =>
      html`<form
        method="post"
        action="${token}/${action}?lang=${language}${amount !== undefined && `&amount=${amount}`}"
      >
        <button class="button ${quiet && 'quiet'}">${label}</button>
      </form>`,
  };
}

function row(label: string, value: Html | string | number): Html {
  return html`<div class="row">
    <dt>${label}</dt>
    <dd>${value}</dd>
  </div>`;
}

function section(title: string, ...parts: (Html | false | null)[]): Html {
  return html`<section class="card stack" aria-label="${title}">
    <h2>${title}</h2>
    ${parts}
  </section>`;
}

function summary({ subscription }: DetailView, { texts, won, day }: Pen): Html {
  const {
    status,
    amount,
    quantity,
    currentPeriodEnd,
    nextChargeAt,
    nextChargeAmount,
    scheduledChange: next,
  } = subscription;
  // A trial that nobody has agreed to pay for is not charged.
  const planned = nextChargeAt !== null && (status !== 'TRIALING' || subscription.consent?.given);
  return html`<dl class="card">
    ${row(texts.status, html`<b>${texts.statuses[status]}</b>`)}
    ${row(texts.fee, texts.price(won(amount), subscription))} ${quantity > 1 && row(texts.quantity, quantity)}
    ${(status === 'ACTIVE' || status === 'TRIALING') && row(texts.until, day(currentPeriodEnd))}
    ${planned && row(texts.nextCharge, `${day(seoulDate(new Date(nextChargeAt)))} · ${won(nextChargeAmount ?? amount)}`)}
    ${next && row(texts.nextTerms, texts.price(won(next.amount), next))}
  </dl>`;
}

/** The law asks that it show the day, both prices and the way of payment, and say how to cancel. */
function consent(details: DetailView, { texts, today, won, day, button }: Pen): Html | null {
  const { subscription } = details;
  const asked = subscription.consent;
  if (!asked) return null;
  const [words, kind] = [texts.consent, asked.afterTrial ? 'trial' : 'rise'] as const;
  const answer = asked.given ? words.given : today < asked.opensOn && words.opensOn(day(asked.opensOn));
  return section(
    words[kind],
    html`<dl>
      ${row(words.from, day(asked.chargeDate))}
      ${row(words.before, asked.afterTrial ? words.free : texts.price(won(subscription.amount), subscription))}
      ${row(words.after, texts.price(won(asked.amount), subscription.scheduledChange ?? subscription))}
      ${row(texts.card, cardName(details))}
    </dl>`,
    html`<small>${!asked.given && words.otherwise[kind]} ${words.mayCancel}</small>`,
    answer ? html`<p><b>${answer}</b></p>` : button('consent', words.agree, { amount: asked.amount }),
  );
}

function card(details: DetailView, { texts, button }: Pen): Html {
  const { lastDecline } = details.subscription;
  const unusable = !details.card.usable || lastDecline?.needsNewCard;
  const trouble = unusable ? texts.unusable : lastDecline && texts.declined;
  return section(
    texts.card,
    html`<p>${cardName(details)}</p>`,
    html`<p class="notice">${trouble}</p>`,
    button('card', texts.changeCard, { quiet: !trouble }),
    lastDecline !== null && !unusable && button('retry', texts.payNow, { quiet: true }),
  );
}

function cardName({ card }: DetailView): string {
  return [card.issuer, card.number].filter(Boolean).join(' ');
}

/** Each way to leave is one press, with what it means written beside it. Nothing asks a second time. */
function cancel({ subscription, unusedAmount }: DetailView, { texts, today, won, day, button }: Pen): Html {
  const { status, cancelAtPeriodEnd, currentPeriodEnd } = subscription;
  const choice = (action: Action, label: string, means: string): Html =>
    html`<small>${means}</small>${button(action, label, { quiet: true })}`;
  const running = (status === 'ACTIVE' || status === 'TRIALING') && today <= currentPeriodEnd;
  const atEnd = cancelAtPeriodEnd
    ? choice('resume', texts.keep, texts.ending(day(currentPeriodEnd)))
    : running && choice('cancel', texts.cancelAtEnd, texts.cancelAtEndMeans(day(currentPeriodEnd)));
  const now = choice('cancel-now', texts.cancelNow, texts.cancelNowMeans(unusedAmount > 0 ? won(unusedAmount) : null));
  return html`${status === 'PAUSED' && section(texts.statuses.PAUSED, choice('resume', texts.resume, texts.resumeMeans))}
  ${section(texts.cancel, atEnd, now)}`;
}

function charges(details: DetailView, { texts, won, day }: Pen): Html | false {
  const rows = details.charges.toReversed().map(({ createdAt, amount, outcome, refundedAmount, receiptUrl }) => {
    const remark =
      outcome === 'PAID' ? refundedAmount > 0 && texts.refunded(won(refundedAmount)) : texts.outcomes[outcome];
    const receipt =
      receiptUrl && html`<a href="${receiptUrl}" target="_blank" rel="noopener noreferrer">${texts.receipt}</a>`;
    return row(day(seoulDate(new Date(createdAt))), html`<small>${remark} ${receipt}</small> ${won(amount)}`);
  });
  return rows.length > 0 && section(texts.charges, html`<dl>${rows}</dl>`);
}
