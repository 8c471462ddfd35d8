/** Inputs from a JSON schema: mostly what it allows, and now and then what it does not. */
import type { Json } from '../../test/support/client.js';
import type { Dice } from '../support/dice.js';

const ODD_TEXTS = [
  ...['', ' ', '0', '-1', '1e3', '1,000', 'null', 'NaN', '__proto__', 'constructor', '%', '%zz', '_', '?', '\\', "'"],
  ...['"', '<b>', '=1+1', '\0', '\r\n', '\ud800', '😀'.repeat(60), '똠방각하', 'İ', 'a'.repeat(300), '가'.repeat(1200)],
  ...['9007199254740993', '0000-00-00', '0000-01-01', '0001-01-01', '9999-12-31', '2026-02-30'],
  ...['0000-01-01T00:00:00+23:00', '1970-01-01T00:00:00Z', '9999-12-31T23:59:59-23:00'],
];
const ODD_VALUES = [null, true, -1, 0, 0.5, 2 ** 31, 2 ** 53, 1e308, [], [null], [[]], {}, { toString: 1 }];

export class Values {
  /** The chance, in percent, that a value is an odd one. */
  oddness = 0;

  /** `known` gives real values for a field's name, such as the numbers of orders that exist. */
  constructor(
    private readonly dice: Dice,
    private readonly document: Json,
    private readonly known: (name: string) => unknown[],
  ) {}

  odd(): unknown {
    return this.dice.pick<unknown>(this.dice.percent(60) ? ODD_TEXTS : ODD_VALUES);
  }

  of(schema: Json, name: string): Json {
    const { dice } = this;
    if (dice.percent(this.oddness)) return this.odd();
    if (schema.$ref) return this.of(this.document.components.schemas[schema.$ref.split('/').at(-1)], name);
    const branches = schema.oneOf ?? schema.anyOf ?? schema.allOf;
    if (branches) return this.of(dice.pick(branches), name);
    if (schema.enum) return dice.pick(schema.enum);
    const known = this.known(name);
    if (known.length > 0 && dice.percent(85)) return dice.pick(known);

    switch (schema.type) {
      case 'object': {
        const fields = Object.entries(schema.properties ?? {})
          .filter(([field]) => (schema.required?.includes(field) ? !dice.percent(this.oddness) : dice.percent(35)))
          .map(([field, inner]) => [field, this.of(inner, field)]);
        return Object.fromEntries(dice.percent(this.oddness) ? [...fields, [this.dice.pick(ODD_TEXTS), 1]] : fields);
      }
      case 'array': {
        const length = dice.percent(3) ? (schema.maxItems ?? 100) : dice.int(schema.minItems ?? 0, 2);
        return Array.from({ length }, () => this.of(schema.items, name));
      }
      case 'integer':
      case 'number': {
        const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
        const low = Math.max(minimum, 1);
        return dice.percent(25)
          ? dice.pick([minimum, maximum])
          : dice.int(low, Math.min(maximum, low + dice.pick([1, 5000])));
      }
      case 'boolean':
        return dice.percent(50);
      default:
        if (schema.format?.startsWith('date')) return dice.pick(this.known(schema.format));
        if (schema.maxLength && dice.percent(15)) return dice.pick(['a', '가', '😀']).repeat(schema.maxLength);
        return `text${dice.int(0, 999)}`.padEnd(schema.minLength ?? 0, 'x');
    }
  }

  /** A copy with one value, somewhere inside, replaced by an odd one. */
  bend(value: Json): Json {
    const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
    if (keys.length === 0 || this.dice.percent(10)) return this.odd();
    const key = this.dice.pick(keys);
    return Object.assign(structuredClone(value), { [key]: this.bend(value[key]) });
  }

  /** A copy that is cut short, or has bytes changed, lost or repeated. */
  damage(bytes: Buffer): Buffer {
    const at = this.dice.int(0, bytes.length);
    const [head, tail] = [bytes.subarray(0, at), bytes.subarray(at)];
    const parts = this.dice.pick([
      [head],
      [head, tail.subarray(this.dice.int(1, 8))],
      [head, Buffer.of(this.dice.int(0, 255)), tail.subarray(1)],
      [head, Buffer.from(String(this.dice.pick(ODD_TEXTS))), tail],
      [head, tail, tail],
    ]);
    return Buffer.concat(parts);
  }
}
