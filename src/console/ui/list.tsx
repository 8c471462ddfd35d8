import { Button, Group, Table } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useRead, type Input, type Reading, type Result } from '../api.js';
import { t } from '../language.js';
import { Loaded, NoMatch } from './states.js';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** `number` aligns to the right. `prose` is the only kind that wraps. */
  kind?: 'number' | 'prose';
}

interface RowsProps<Row> {
  columns: (Column<Row> | false)[];
  actions?: (row: Row) => ReactNode;
  /** Without it, the filter is said to match nothing. */
  empty?: ReactNode;
}

export function Rows<Row extends object>({
  rows,
  actions,
  empty,
  ...props
}: RowsProps<Row> & { rows: Row[] }): ReactNode {
  if (rows.length === 0) return empty || <NoMatch />;
  const columns = props.columns.filter((column) => column !== false);
  return (
    <Table.ScrollContainer minWidth={0} type="native">
      <Table className="rows" horizontalSpacing="sm" verticalSpacing={10}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ title, kind }) => (
              <Table.Th key={title} className={kind}>
                {title}
              </Table.Th>
            ))}
            {actions && <Table.Th aria-label={t('Actions', '작업')} />}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            // By id, so that an open dialog stays with its row when a refresh moves the rows.
            <Table.Tr key={'id' in row ? String(row.id) : index}>
              {columns.map(({ title, kind, cell }) => (
                <Table.Td key={title} className={kind} data-title={title}>
                  <div>{cell(row) ?? <span className="absent">—</span>}</div>
                </Table.Td>
              ))}
              {actions && (
                <Table.Td>
                  <Group gap={6} justify="flex-end" wrap="nowrap">
                    {actions(row)}
                  </Group>
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

const PAGE_SIZE = 25;

export type RowOf<R extends Reading> = Result<R> extends { data: (infer Row extends object)[] } ? Row : never;
type ListProps<R extends Reading> = RowsProps<RowOf<R>> & Pick<Input<R>, 'path' | 'query'> & { route: R };

/** Any of the API's lists, a page at a time. Another filter starts again from the first page. */
export function List<R extends Reading>(props: ListProps<R>): ReactNode {
  return <Pages key={JSON.stringify([props.route, props.path, props.query])} {...props} />;
}

function Pages<R extends Reading>({ route, path, query, ...table }: ListProps<R>): ReactNode {
  const [cursors, setCursors] = useState<string[]>([]);
  const read = useRead(route, { path, query: { ...query, limit: PAGE_SIZE, cursor: cursors.at(-1) } });
  const page = read.data as { data: RowOf<R>[]; nextCursor: string | null } | undefined;
  const next = page?.nextCursor;
  return (
    <>
      <Loaded read={read}>{() => <Rows rows={page!.data} {...table} />}</Loaded>
      {(next || cursors.length > 0) && (
        <Group justify="flex-end" gap="xs" className="panel-foot">
          <Button
            variant="default"
            size="xs"
            disabled={!cursors.length}
            onClick={() => setCursors(cursors.slice(0, -1))}
          >
            {t('Previous', '이전')}
          </Button>
          <Button variant="default" size="xs" disabled={!next} onClick={() => setCursors([...cursors, next!])}>
            {t('Next', '다음')}
          </Button>
        </Group>
      )}
    </>
  );
}
