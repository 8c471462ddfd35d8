// Turns the table of the providers behind PortOne into the one in docs/payment-methods.md. Run, it writes that page.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PROVIDERS, providerNamed } from '../src/modules/payment/gateway/portone/portone-providers.js';

const PAGE = 'docs/payment-methods.md';
const BETWEEN_MARKS = /(?<=<!-- npm run providers -->\n).*?(?=<!-- end of providers -->)/s;

const NOTES = {
  easyPayOnly: 'Takes only its own easy pay.',
  needsItemCode: 'Needs `PORTONE_ITEM_CODE`.',
  ignoresInstallmentLimit: 'Takes no limit on instalments.',
  needsHolderPhone: 'A refund account needs its `phone`.',
  refundsPhoneOnlyInFull: 'A phone payment is refunded only in full.',
  needOwnId: 'A cash receipt is filed under an id of its own.',
  refuseCardNumbers: 'No cash receipt for a card number.',
  needNumberType: 'A cash receipt says what kind its number is.',
  needShopDetails: 'A cash receipt needs `PORTONE_BUSINESS_NUMBER`.',
  outliveRefunds: "Tongbo corrects the window's cash receipt after a virtual account's refund.",
};

function cellsOf(provider) {
  const { title, needs = [], needsFor = {}, maxNameBytes, forbiddenInName, receipts } = provider;
  const byMethod = Object.entries(needsFor).map(([method, fields]) => `${fields.join(', ')} for \`${method}\``);
  const name = [
    maxNameBytes && `${maxNameBytes} bytes`,
    forbiddenInName && `none of \`${[...forbiddenInName].join(' ').replace('|', '\\|')}\``,
  ];
  const notes = Object.keys(NOTES).filter((rule) => provider[rule] ?? receipts?.[rule]);
  return [
    title,
    [...needs, ...byMethod].join(', '),
    name.filter(Boolean).join(', '),
    notes.map((rule) => NOTES[rule]).join(' '),
  ];
}

export function providerTable() {
  const rows = [
    ['`PORTONE_PROVIDER`', 'Provider', "The buyer's", 'Order name', 'Also'],
    Array(5).fill('---'),
    ...Object.entries(PROVIDERS).map(([name, provider]) => [`\`${name}\``, ...cellsOf(provider)]),
    ['not set', ...cellsOf(providerNamed(undefined))],
  ];
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function tableIn(page) {
  return BETWEEN_MARKS.exec(page)[0];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(
    PAGE,
    readFileSync(PAGE, 'utf8').replace(BETWEEN_MARKS, () => `\n${providerTable()}\n\n`),
  );
}
