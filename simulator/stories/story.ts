import type { Cart } from '../shop/cart.js';
import type { Purchase } from '../shop/purchase.js';
import type { Dice } from '../time/dice.js';

/** Something that happens to an order. It acts, and the checks judge the result. */
export interface Story {
  name: string;
  /** How often it is told, against the others of its list. */
  weight: number;
  /** For a way to buy that needs a certain cart. */
  cart?(dice: Dice): Cart;
  /** For a way to buy that tells all of its order's story, so that no sequel follows. */
  final?: true;
  tell(purchase: Purchase, dice: Dice): Promise<unknown>;
}
