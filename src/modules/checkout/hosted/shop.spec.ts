import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { contrast, shopStyle, textColorOn, type Shop } from './shop.js';

describe("the shop's colour", () => {
  it('is measured as WCAG does', () => {
    expect(contrast('#000000', '#ffffff')).toBeCloseTo(21);
    expect(contrast('#ffffff', '#767676')).toBeCloseTo(4.54);
  });

  it('has readable text on it, whichever it is', () => {
    const colors = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
    fc.assert(
      fc.property(colors, (color) => contrast(color, textColorOn(color)) >= 4.5),
      { seed: 20_261_229, numRuns: 2000 },
    );
  });

  it.each([
    ['#fee500', ['var(--text)', '#fee500']],
    ['#0b2a5b', ['#0b2a5b', 'var(--text)']],
  ])('%s colours text only in the scheme where it can be read', (color, lightAndDark) => {
    const style = String(shopStyle({ SHOP_COLOR: color } as Shop));

    expect([...style.matchAll(/--accent: (.+?);/g)].map(([, accent]) => accent)).toEqual(lightAndDark);
  });
});
