import { buffer } from 'node:stream/consumers';
import { expect, it } from '@jest/globals';
import { readXlsx } from 'hucre/xlsx';
import { xlsxFile } from './xlsx.js';

/** The header and the cell of a workbook that has this text in both. */
async function readBack(text: string): Promise<unknown[]> {
  const file = xlsxFile('texts.xlsx', { [text]: () => text }, [{}]);
  return (await readXlsx(await buffer(file.getStream()))).sheets[0]!.rows.flat();
}

it.each(['=1+1', 'a\u0001b', 'sku_x0041_', '_x0041_x0042_', '_x005F_'])('keeps the text %j as it is', async (text) => {
  expect(await readBack(text)).toEqual([text, text]);
});

it('writes no character that XML forbids, for which Excel would refuse the whole file', async () => {
  expect(await readBack('a\uFFFEb\uFFFF')).toEqual(['a\uFFFDb\uFFFD', 'a\uFFFDb\uFFFD']);
});

it('cuts a text that is too long for a cell, and shows that it has', async () => {
  const [, cell] = await readBack('가'.repeat(40_000));
  expect(cell === `${'가'.repeat(32_766)}…`).toBe(true);
});
