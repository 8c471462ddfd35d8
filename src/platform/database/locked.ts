declare const locked: unique symbol;

/** A row that the present transaction has locked or inserted, or that belongs to such a row. Only these are written. */
export type Locked<Row> = Row & { readonly [locked]: true };
