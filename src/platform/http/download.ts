import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StreamableFile } from '@nestjs/common';
import { z } from 'zod';
import type { Days } from '../seoul.js';
import { csvFile, csvTime, Dated, type CsvColumns } from './csv.js';
import { xlsxFile } from './xlsx.js';

export const FORMATS = ['csv', 'xlsx'] as const;
export type Format = (typeof FORMATS)[number];

const WORK_MS = 40;
const PROBE_MS = 4;
/** While the server has other work, a download rests this many times as long as it has worked. */
const REST_FACTOR = 19;
const LONGEST_REST_MS = 1000;

/** A value of an item, such as `card.issuer`, with what its schema says of it. */
export interface Field {
  path: string[];
  kind: 'date-time' | 'date' | 'integer' | 'other';
}

const EXCEL_FORMATS = { 'date-time': 'yyyy-mm-dd hh:mm:ss', date: 'yyyy-mm-dd', integer: '#,##0', other: undefined };

/** The fields of nested objects are spread out, and a union has those of all its members. */
export function fieldsOf(item: z.ZodType): Field[] {
  const fields = new Map<string, Field>();
  function visit(schema: z.core.$ZodType, path: string[]): void {
    if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional) visit(schema.unwrap(), path);
    else if (schema instanceof z.ZodUnion) for (const member of schema.options) visit(member, path);
    else if (schema instanceof z.ZodObject) {
      for (const [name, part] of Object.entries<z.ZodType>(schema.shape)) visit(part, [...path, name]);
    } else fields.set(path.join('.'), { path, kind: kindOf(schema) });
  }
  visit(item, []);
  return [...fields.values()];
}

function kindOf(schema: z.core.$ZodType): Field['kind'] {
  if (schema instanceof z.ZodISODateTime) return 'date-time';
  if (schema instanceof z.ZodISODate) return 'date';
  return schema instanceof z.ZodNumber ? 'integer' : 'other';
}

export function filenameOf(name: string, { from, to }: Days, format: Format): string {
  return `${name}${from ? `-from-${from}` : ''}${to ? `-to-${to}` : ''}.${format}`;
}

/** Streams items as the API shows them, with a column for each field of their schema. Times are Seoul's. */
export function download(
  { name, days, format }: { name: string; days: Days; format: Format },
  item: z.ZodType,
  items: Iterable<object> | AsyncIterable<object>,
): StreamableFile {
  const columns: CsvColumns<object> = {};
  const formats: Record<string, string | undefined> = {};
  for (const field of fieldsOf(item)) {
    const header = field.path.join('.') + (field.kind === 'date-time' ? 'Kst' : '');
    columns[header] = (row) => cellOf(row, field);
    formats[header] = EXCEL_FORMATS[field.kind];
  }
  const filename = filenameOf(name, days, format);
  const rows = givingWay(items);
  return format === 'csv' ? csvFile(filename, columns, rows) : xlsxFile(filename, columns, rows, formats);
}

function cellOf(row: object, { path, kind }: Field): string | number | Dated | null {
  const value = path.reduce<unknown>((part, name) => (part as Record<string, unknown> | null)?.[name], row) ?? null;
  if (value === null || typeof value === 'number') return value;
  if (typeof value !== 'string') return JSON.stringify(value);
  return kind === 'date-time' ? csvTime(value) : kind === 'date' ? new Dated(value) : value;
}

/** Runs at full speed on an idle server. It pauses briefly to see whether the process has other work, and then rests. */
export async function* givingWay<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T> {
  let since = performance.now();
  for await (const item of items) {
    yield item;
    const workedMs = performance.now() - since;
    if (workedMs < WORK_MS) continue;
    // The first pause lets the download's own writing drain, which must not pass for other work.
    await sleep(PROBE_MS);
    const before = performance.eventLoopUtilization();
    await sleep(PROBE_MS);
    const busy = performance.eventLoopUtilization(before).utilization > 0.3;
    if (busy) await sleep(Math.min(workedMs * REST_FACTOR, LONGEST_REST_MS));
    since = performance.now();
  }
}
