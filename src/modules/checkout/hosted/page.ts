import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { FastifyReply } from 'fastify';
import { html, raw, type Html } from '../../../platform/html.js';
import { keepPrivate, type Language } from '../../../platform/http/pages.js';
import type { Sdk } from '../../payment/index.js';
import { shopFooter, shopMark, shopStyle, type Shop } from './shop.js';
import { TEXTS, type Notice } from './texts.js';

export interface Page {
  language: Language;
  shop: Shop;
  title: string;
  main: Html;
  /** For a page about an order, or a card's setup. A page without it runs no script and says nothing of either. */
  order?: {
    token: string;
    stage: string;
    notice: Notice | undefined;
    testMode: boolean;
    window: { sdk: Sdk; script: string } | null;
  };
}

// Inlined, so that the page is one request and works under any path prefix.
const asset = (name: string): string => readFileSync(new URL(`assets/${name}`, import.meta.url), 'utf8');
const STYLE = raw(`<style>${asset('checkout.css')}</style>`);
const SCRIPT = asset('checkout.js');

export async function sendPage(reply: FastifyReply, status: number, page: Page): Promise<void> {
  const nonce = page.order ? randomBytes(16).toString('hex') : null;
  await keepPrivate(reply)
    .code(status)
    .type('text/html; charset=utf-8')
    .header('content-security-policy', policy(nonce, page))
    .send(String(layout(page, nonce)));
}

function policy(nonce: string | null, { shop, order }: Page): string {
  const reach = order?.window?.sdk.reaches ?? '';
  const logo = shop.SHOP_LOGO_URL ? new URL(shop.SHOP_LOGO_URL).origin : '';
  return [
    `default-src 'self' ${reach}`,
    // A gateway's SDK loads further scripts and writes styles of its own.
    `script-src ${nonce ? `'nonce-${nonce}' 'strict-dynamic'` : "'none'"}`,
    `style-src 'unsafe-inline' ${reach}`,
    `img-src data: ${logo} ${reach}`,
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

function layout({ language, shop, title, main, order }: Page, nonce: string | null): Html {
  const texts = TEXTS[language];
  const other = language === 'ko' ? 'en' : 'ko';
  const forScript = JSON.stringify({
    ...texts.notices,
    ...texts.receipt,
    copied: texts.copied,
    checkDetails: texts.customer.invalid,
    retry: texts.trouble[1],
  });
  return html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}${shop.SHOP_NAME && ` · ${shop.SHOP_NAME}`}</title>
        <link rel="icon" href="data:," />
        ${STYLE} ${shopStyle(shop)}
      </head>
      <body data-token="${order?.token}" data-stage="${order?.stage}" data-texts="${order && forScript}">
        <header>
          ${shopMark(shop)}
          ${order && html`<a href="?lang=${other}${order.notice && `&notice=${order.notice}`}" lang="${other}">${texts.otherLanguage}</a>`}
        </header>
        ${order?.testMode && html`<p class="fine test">${texts.testMode}</p>`}
        <main>${main}</main>
        ${shopFooter(shop, texts)}
        ${order?.window && html`<script nonce="${nonce}" src="${order.window.sdk.url}" defer></script>`}
        ${order && raw(`<script nonce="${nonce}" type="module">${order.window?.script ?? ''}${SCRIPT}</script>`)}
      </body>
    </html>`;
}
