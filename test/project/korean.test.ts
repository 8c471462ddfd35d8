import { globSync, readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { AUDIT_ACTIONS } from '../../src/console/audit-actions.js';
import { KOREAN, SLOT, toKorean } from '../../src/console/korean/translate.js';
import type { Json } from '../support/index.js';
import { serverMessages } from '../support/server-messages.js';

const korean = (english: string) => toKorean(english, (term) => ({ PAID: '결제 완료', Order: '주문' })[term] ?? term);

it('has Korean for every refusal, field error, file error and finding in the source of the server', () => {
  const known = new Set(Object.keys(KOREAN).map((english) => english.replace(SLOT, '{}')));
  const messages = serverMessages();
  const lacking = messages.filter(({ english }) => !known.has(english) && !known.has(english.replace(/\d+/g, '{}')));
  expect(messages.length).toBeGreaterThan(400);
  if (lacking.length === 0) return;

  const rows = lacking.map(({ english, place }) => `  // ${place}\n  ${JSON.stringify(english)}: '…',`);
  throw new Error(
    [
      'These messages have no Korean. Add each row to the fitting file of src/console/korean/.',
      'In the English, replace each {} by {number}, {term} (a status or a code), {message} (another message) or {text}.',
      "In the Korean, place them as {1}, {2} and so on: 'Only {number} units are on hand.': '보유 수량이 {1}개뿐입니다.'",
      ...new Set(rows),
    ].join('\n'),
  );
});

it('names every route and command that can enter the audit log, in both languages', () => {
  const { paths } = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));
  const routes = Object.entries<Json>(paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).flatMap(([method, { parameters = [], responses }]) => {
      const downloads = parameters.some(({ name }: Json) => name === 'format') || !responses[200]?.content;
      const logged = method === 'get' ? downloads : !path.endsWith('/preview');
      const route = path.replace('/api/v1/admin', '').replace(/\{(\w+)\}/g, ':$1');
      return path.startsWith('/api/v1/admin/') && logged ? `${method.toUpperCase()} ${route}` : [];
    }),
  );
  const commands = globSync('src/cli/commands/*.ts').flatMap(
    (file) => readFileSync(file, 'utf8').match(/(?<=\baction: ')[^']+/g) ?? [],
  );
  const isNamed = ([english, korean] = ['', '']) => /^[A-Z][a-z]/.test(english) && /[가-힣]/.test(korean);

  expect([routes, commands]).toEqual([expect.arrayContaining(['GET /orders']), expect.arrayContaining(['key add'])]);
  // Name each of these in src/console/audit-actions.ts.
  expect([...routes, ...commands].filter((action) => !isNamed(AUDIT_ACTIONS[action]))).toEqual([]);
});

it('keeps every value that a message quotes, and lets no row hide another', () => {
  const samples = { number: '10', term: 'term', message: '말', text: 'text', quoted: '"인용', code: 'CODE' };
  for (const [english, translation] of Object.entries(KOREAN)) {
    const values: string[] = [];
    const message = english.replace(SLOT, (_, slot) => {
      values.push(`${samples[slot]}${values.length}${slot === 'quoted' ? '"' : ''}`);
      return values.at(-1);
    });
    expect({ english, lost: values.filter((_, index) => !translation.includes(`{${index + 1}}`)) }).toEqual({
      english,
      lost: [],
    });
    expect(korean(message)).toBe(translation.replace(/\{(\d)\}/g, (_, place) => values[place - 1]));
  }
});

it.each([
  ['Only 42000 won of this order is left to refund.', '이 주문에서 환불할 수 있는 금액은 42,000원뿐입니다.'],
  ['The order is PAID.', '주문이 결제 완료 상태입니다.'],
  ['must be at most 64 characters', '64자까지 입력할 수 있습니다'],
  [
    'Cannot read the file: sheet "카드", row 1204, column "금액": "row 3" is too large for an amount.',
    '파일을 읽을 수 없습니다. "카드" 시트 1,204행 "금액" 열: "row 3" 값을 확인하세요. 금액이 너무 큽니다.',
  ],
  [
    'The file is larger than 256 MiB. Export fewer days at a time.',
    '파일이 256MiB보다 큽니다. 기간을 나누어 내려받으세요.',
  ],
  [
    'The gateway refused the refund, and nothing was returned. NOT_CANCELABLE_AMOUNT: 취소할 수 없는 금액입니다.',
    'PG사가 환불을 거절해 아무것도 환불되지 않았습니다. 취소할 수 없는 금액입니다. (NOT_CANCELABLE_AMOUNT)',
  ],
  ['Order 1001: its payment is 9000, not 10000.', '주문 1001: 결제 금액이 10,000원이 아니라 9,000원입니다.'],
  ['Something that nobody has translated, at 1000 won.', 'Something that nobody has translated, at 1000 won.'],
])('translates %s', (english, expected) => {
  expect(korean(english)).toBe(expected);
});
