import { html, type Html } from '../../../platform/html.js';
import type { Language } from '../../../platform/http/pages.js';
import { CARD_TEXTS, type CardNotice } from './card-texts.js';
import type { CardVisit } from './card-visits.js';
import { formatTime, TEXTS } from './texts.js';
import { customerFields, headline, row } from './views.js';

/** The form has the shape of the checkout's, so that the same script opens the gateway's window. */
export function cardView(
  { setup, stage, asks, card, shopUrl }: CardVisit,
  language: Language,
  notice?: CardNotice,
): Html {
  const [texts, words] = [TEXTS[language], CARD_TEXTS[language]];
  if (stage === 'waiting') return headline(stage, words.stages.waiting);
  if (stage === 'registered') {
    return html`${headline('paid', words.stages.registered)}
    ${
      (card?.issuer ?? card?.number) &&
      html`<dl class="card">
        ${card?.issuer && row(texts.paidWith.issuer, card.issuer)}
        ${card?.number && row(texts.paidWith.number, card.number)}
      </dl>`
    }
    ${shopUrl && html`<a class="button" href="${shopUrl}">${texts.backToShop}</a>`}`;
  }
  return html`<h1>${words.title}</h1>
    <noscript><p class="notice">${words.needsScript}</p></noscript>
    <form id="pay">
      <input type="hidden" name="method" value="CARD" />
      <section class="card">
        <h2>${words.purpose}</h2>
        <p class="row">${setup.subscriptionId ? words.chargesOverdue : words.chargesNothing}</p>
        ${words.promises.map((promise) => html`<p class="row">${promise}</p>`)}
      </section>
      ${customerFields([{ method: 'CARD', asks }], texts)}
      <div class="dock">
        <p class="notice" role="alert">${notice && words.notices[notice]}</p>
        <button class="button">${words.register}</button>
      </div>
    </form>
    <p class="fine">${words.registerBefore(formatTime(texts, setup.expiresAt.toISOString()))}</p>
    ${shopUrl && html`<a class="fine" href="${shopUrl}">${texts.backToShop}</a>`}`;
}
