import { SEALED_COLUMNS } from '../../src/app.js';
import { Cipher } from '../../src/platform/cipher.js';
import { Settings } from '../../src/platform/settings.js';
import type { Json } from './client.js';
import type { Stack } from './stack.js';

/** The shortest sealed value, a nonce and a tag, has this many characters of base64. */
const SEALED = '[A-Za-z0-9+/]{38,}={0,2}';

/** The columns of the whole database, as `table.column`, in which a row's text matches the pattern and passes the test. */
export async function placesOf(stack: Stack, pattern: string, test = (_: string) => true): Promise<string[]> {
  const columns = await stack.sql(
    `SELECT TABLE_NAME AS t, COLUMN_NAME AS c FROM information_schema.COLUMNS
     WHERE TABLE_SCHEMA = DATABASE() AND (DATA_TYPE = 'json' OR CHARACTER_MAXIMUM_LENGTH >= 40 AND COLLATION_NAME IS NOT NULL)`,
  );
  // MySQL gives up on a pattern in a long text, so those are matched only here.
  const select = `(SELECT ? AS place, CONVERT(?? USING utf8mb4) COLLATE utf8mb4_bin AS text FROM ??
    HAVING IF(LENGTH(text) > 2000, TRUE, text REGEXP ?) LIMIT 200)`;
  const rows = await stack.sql(
    columns.map(() => select).join(' UNION ALL '),
    columns.flatMap(({ t, c }: Json) => [`${t}.${c}`, c, t, pattern]),
  );
  const found = rows.filter(({ text }: Json) => text.match(new RegExp(pattern, 'g'))?.some(test));
  return [...new Set<string>(found.map(({ place }: Json) => place))].sort();
}

/** The columns that hold something which one of these keys has sealed, whatever the schemas say. */
export function placesSealedBy(stack: Stack, keys: string): Promise<string[]> {
  const cipher = new Cipher({ ENCRYPTION_KEY: keys.split(',').filter(Boolean) } as Settings);
  return placesOf(stack, SEALED, (text) => cipher.canOpen(text));
}

/** Those that `tongbo reseal` would leave under a retired key. It writes the two stamps anew by itself. */
export async function undeclaredSealedPlaces(stack: Stack): Promise<string[]> {
  const known = [
    'installation.keyStamp',
    'sealers.keyStamp',
    ...SEALED_COLUMNS.map((one) => `${one.table}.${one.value}`),
  ];
  const keys = stack.service(Settings).ENCRYPTION_KEY.join();
  return (await placesSealedBy(stack, keys)).filter((place) => !known.includes(place));
}
