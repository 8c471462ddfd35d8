import { describe, expect, it } from '@jest/globals';
import { html, raw } from './html.js';

// The formatter would lay these templates out as documents, and change their text.
// prettier-ignore
describe('html', () => {
  it('keeps text as text, between tags and in attributes', () => {
    const text = `<b>"Tom's" &amp; 녹차`;
    const escaped = '&lt;b&gt;&quot;Tom&#39;s&quot; &amp;amp; 녹차';

    expect(String(html`<p title="${text}">${[text]}</p>`)).toBe(`<p title="${escaped}">${escaped}</p>`);
  });

  it('escapes nested markup once', () => {
    expect(String(html`<ul>${['<', 0].map((one) => html`<li>${one}</li>`)}${raw('<br>')}</ul>`)).toBe(
      '<ul><li>&lt;</li><li>0</li><br></ul>',
    );
  });

  it('shows nothing for a condition that failed', () => {
    expect(String(html`[${false}${true}${null}${undefined}]`)).toBe('[]');
  });
});
