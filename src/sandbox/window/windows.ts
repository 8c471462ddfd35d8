import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { pay } from '../control/buyer.js';
import { registerCard } from '../control/cards.js';
import { easyPayProvider, INPUTS, paymentMethod, type Parsed } from '../control/inputs.js';
import { drawsOnCard, isCash } from '../state/terms.js';
import { GatewayError } from '../wire/protocol.js';
import type { World } from '../world.js';
import type { CardOpening } from './card-openings.js';
import type { Answer, Opening } from './openings.js';

/** Toss's time to authenticate. PortOne names none. */
const OPEN_FOR_MS = 30 * 60_000;
const KEPT_WINDOWS = 10_000;
/** After a lost reply, a prompt webhook would tell the shop before anyone could see it wonder. */
const WEBHOOK_HEAD_START_MS = 5000;
/** A lookup is safe to repeat, so a shop tries it several times. */
const LOST_LOOKUPS = 3;

const choice = z.object({
  action: z.enum(['pay', 'decline', 'loseReply', 'abandon', 'quit']),
  method: paymentMethod,
  installmentMonths: z.coerce.number().default(0),
  easyPayProvider: easyPayProvider.default('NAVERPAY'),
  cashReceipt: z.stringbool().default(false),
  escrow: z.stringbool().default(false),
});
type Choice = z.infer<typeof choice>;

const cardChoice = z.object({ action: z.enum(['register', 'quit']), card: z.enum(['good', 'soft', 'hard']) });

interface Frame {
  id: string;
  closesAt: number;
  /** The origin of the shop's page, to which a window in a frame reports. */
  opener: string;
  ending?: Answer | 'abandoned';
}

export type PayWindow = Opening & Frame;
export type CardWindow = CardOpening & Frame;
export type OpenWindow = PayWindow | CardWindow;

/** The windows that buyers have open. */
export class Windows {
  private readonly windows = new Map<string, OpenWindow>();

  constructor(private readonly world: World) {}

  open(opening: Opening | CardOpening, opener: string): OpenWindow {
    const window = { ...opening, opener, id: randomUUID(), closesAt: this.world.processor.now() + OPEN_FOR_MS };
    this.windows.set(window.id, window);
    const [oldest] = this.windows.keys();
    if (this.windows.size > KEPT_WINDOWS) this.windows.delete(oldest!);
    return window;
  }

  find(id: string): OpenWindow | undefined {
    const window = this.windows.get(id);
    return window && this.world.processor.now() <= window.closesAt ? window : undefined;
  }

  /** A window ends once: a double click, or the back button, gets the first ending again. */
  end(window: OpenWindow, form: unknown): void {
    window.ending ??=
      'purchase' in window ? this.act(window, choice.parse(form)) : this.register(window, cardChoice.parse(form));
  }

  private register(window: CardWindow, { action, card }: z.infer<typeof cardChoice>): Answer {
    if (action === 'quit') return window.answer();
    const decline = card === 'good' ? false : card;
    return window.answer(registerCard(this.world.processor, { ...window.registration, decline }));
  }

  private act(window: PayWindow, { action, ...chosen }: Choice): Answer | 'abandoned' {
    if (action === 'quit') return window.answer();
    const webhookDelayMs = action === 'loseReply' ? WEBHOOK_HEAD_START_MS : 0;
    // The form also sends what it hides for the chosen method.
    const installmentMonths = drawsOnCard(chosen.method) ? chosen.installmentMonths : 0;
    const escrow = chosen.escrow && isCash(chosen.method);
    if (installmentMonths !== 0 && !window.plans.includes(installmentMonths)) {
      throw new GatewayError('INVALID_CARD_INSTALLMENT_PLAN', 'The shop does not offer this instalment plan.');
    }
    const purchase = {
      ...window.purchase,
      ...chosen,
      installmentMonths,
      escrow,
      decline: action === 'decline',
      webhookDelayMs,
    };
    const result = pay(this.world.processor, purchase);
    if (action === 'loseReply') this.loseReply(purchase, (result.paymentKey ?? result.paymentToken) !== undefined);
    return action === 'abandon' ? 'abandoned' : window.answer(result);
  }

  /** Where the buyer is charged without a confirm, the shop's only question is a lookup. */
  private loseReply({ gateway, orderId }: Parsed<'pay'>, awaitsConfirm: boolean): void {
    const call = awaitsConfirm ? { operation: 'approve' } : { operation: 'lookup', times: LOST_LOOKUPS };
    this.world.faults.add(INPUTS.addFault.parse({ kind: 'dropReply', gateway, orderId, ...call }));
  }
}
