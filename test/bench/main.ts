/** `npm run bench` compares checkouts with the floor. `npm run bench -- all`, or names of cases, measures the rest. */
import { cpus, totalmem } from 'node:os';
import { balance, kafka, recovery, settlement } from './cases/background.js';
import { books } from './cases/books.js';
import { payouts, sellerPage } from './cases/sellers.js';
import { checkout, roles, soak } from './cases/throughput.js';
import { mix } from './cases/mix.js';
import { sale } from './cases/sale.js';
import { monthEnd } from './cases/month-end.js';
import { stream } from './cases/relay.js';
import { renewals } from './cases/renewals.js';
import { scale } from './cases/scale.js';
import { search } from './cases/search.js';
import { idle, overload, slowGateway } from './cases/stress.js';
import { Rig } from './rig.js';

const CASES = {
  checkout,
  mix,
  sale,
  'slow-gateway': slowGateway,
  overload,
  roles,
  idle,
  renewals,
  recovery,
  settlement,
  payouts,
  'seller-page': sellerPage,
  balance,
  stream,
  kafka,
  scale,
  search,
  books,
  'month-end': monthEnd,
  soak,
};

const asked = process.argv.slice(2);
const names = asked.includes('all') ? Object.keys(CASES) : asked.length > 0 ? asked : ['checkout'];
const unknown = names.find((name) => !(name in CASES));
if (unknown) {
  console.error(`There is no case "${unknown}". Choose from: all, ${Object.keys(CASES).join(', ')}`);
  process.exit(1);
}

console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
const rig = await Rig.start();
try {
  for (const name of names) {
    console.log(`\n== ${name}`);
    await CASES[name](rig);
    await rig.clear();
  }
} finally {
  await rig.close();
}
