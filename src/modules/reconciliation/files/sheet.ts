import { Refusal } from '../../../platform/errors.js';

export interface Row {
  /** As a spreadsheet shows it, from 1. */
  number: number;
  cells: string[];
}

/** A table of text, whichever kind of file it came from. */
export interface Sheet {
  /** Null for a CSV file. */
  name: string | null;
  hidden: boolean;
  /** Serial dates count from 1904, as old Excel for Mac had it. */
  epoch1904: boolean;
  rows: AsyncIterable<Row>;
}

export interface Place {
  sheet?: string | null;
  row?: number;
  column?: string;
}

export function describePlace({ sheet, row, column }: Place): string {
  const parts = [
    sheet && `sheet ${JSON.stringify(sheet)}`,
    row && `row ${row}`,
    column && `column ${JSON.stringify(column)}`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function unreadable(problem: string, place: Place = {}): Refusal {
  const message = [describePlace(place), problem].filter(Boolean).join(': ');
  return new Refusal('invalid', 'VALIDATION_FAILED', `Cannot read the file: ${message}`, {
    errors: [{ field: 'file', message }],
    ...place,
  });
}
