import { Refusal } from '../../../platform/errors.js';

export const MIB = 1024 * 1024;

/** A million rows of a console export are about 150 MiB as CSV, and about 500 MiB as the XML inside an xlsx. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  unpackedBytes: 768 * MIB,
  /** A workbook keeps its texts in one table, the only part that has to be in memory whole. */
  sharedTextBytes: 128 * MIB,
  /** The xlsx library takes about 1 KB to load each of those texts, however short it is. */
  sharedTextsPerMib: 1000,
  workbookParts: 1000,
  rows: 5_000_000,
  columns: 1024,
  /** Empty cells count too, so that a workbook of very wide rows ends early. */
  cells: 200_000_000,
  /** The rows of one order id are compared in the server's own memory. */
  rowsOfOneOrder: 2000,
  rowCharacters: 64 * 1024,
  rowsAboveHeader: 50,
  processorSeconds: 600,
  /** Uploads that one instance receives, keeps waiting or reads. */
  uploadsAtOnce: 8,
} as const;

export function tooLarge(message: string): Refusal {
  return new Refusal('too_large', 'FILE_TOO_LARGE', `${message} Export fewer days at a time.`);
}

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw tooLarge(`The file is larger than ${LIMITS.fileBytes / MIB} MiB.`);
}
