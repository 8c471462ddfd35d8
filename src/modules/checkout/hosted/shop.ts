/** The shop's own name, logo, colour and links on the hosted page. All of them come from the settings. */
import { html, raw, type Html } from '../../../platform/html.js';
import type { Settings } from '../../../platform/settings.js';
import type { Texts } from './texts.js';

export type Shop = Pick<Settings, Extract<keyof Settings, `SHOP_${string}`>>;

/** What WCAG asks of ordinary text. Either black or white reaches it on every colour. */
const READABLE = 4.5;

/** Of the backgrounds in `checkout.css`, the one in each scheme on which coloured text is the hardest to read. */
const BACKGROUNDS = { light: '#f3f5f8', dark: '#1b212b' };

/** WCAG's contrast ratio of two `#rrggbb` colours, from 1 to 21. */
export function contrast(one: string, other: string): number {
  const both = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

function luminance(color: string): number {
  const light = (at: number): number => {
    const value = parseInt(color.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * light(1) + 0.7152 * light(3) + 0.0722 * light(5);
}

export function textColorOn(background: string): string {
  return contrast(background, '#ffffff') >= READABLE ? '#ffffff' : '#000000';
}

/** The main button always takes the colour. Text and outlines take it only in a scheme where it can be read. */
export function shopStyle({ SHOP_COLOR: color }: Shop): Html | null {
  if (!color) return null;
  const accentOn = (background: string): string => (contrast(color, background) >= READABLE ? color : 'var(--text)');
  // The setting admits nothing but hex digits.
  return raw(`<style>
    :root { --brand: ${color}; --on-brand: ${textColorOn(color)}; --tint: var(--page); --accent: ${accentOn(BACKGROUNDS.light)}; }
    @media (prefers-color-scheme: dark) { :root { --accent: ${accentOn(BACKGROUNDS.dark)}; } }
  </style>`);
}

export function shopMark({ SHOP_NAME: name, SHOP_LOGO_URL: logo }: Shop): Html {
  return html`<span class="shop">${logo && html`<img src="${logo}" alt="" />`}${name}</span>`;
}

/** The links open in a new tab, so that a buyer who reads the terms keeps what they have typed. */
export function shopFooter(shop: Shop, texts: Texts): Html {
  const { SHOP_SUPPORT_PHONE: phone, SHOP_SUPPORT_EMAIL: email } = shop;
  const link = (url: string | undefined, label: string): Html | null =>
    url ? html`<a href="${url}" target="_blank" rel="noopener">${label}</a>` : null;
  return html`<footer class="fine">
    <p>${link(shop.SHOP_TERMS_URL, texts.terms)} ${link(shop.SHOP_REFUND_POLICY_URL, texts.refundPolicy)}</p>
    <p>
      ${(phone ?? email) && html`<span>${texts.support}</span>`}
      ${phone && html`<a href="tel:${phone.replace(/[^\d+]/g, '')}">${phone}</a>`}
      ${email && html`<a href="mailto:${email}">${email}</a>`}
    </p>
  </footer>`;
}
