import { Button, Group, Table } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { useRead, type Input, type Reading, type Result } from '../api.js';
import { t } from '../language.js';
import { DownloadButton } from './action.js';
import { usePeriod } from './filters.js';
import { useKept } from './kept.js';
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

/**
 * Any of the API's lists, a page at a time, with a filter by date and its downloads. A `query` that has `from` brings
 * its own dates. Each filter has its own page, which begins as the first.
 */
export function List<R extends Reading>({ query: given, empty, ...props }: ListProps<R>): ReactNode {
  const { route, path } = props;
  // A list of one thing's rows, such as a statement's lines, must not take the dates of the list behind it.
  const { days, fields } = usePeriod({ prefix: path ? 'rows-' : '' });
  const ownDays = 'from' in (given ?? {});
  const query = { ...(!ownDays && days), ...given };
  const tools = (
    <Group gap="xs">
      {!ownDays && fields}
      <DownloadButton<R> route={route} path={path} query={{ ...query, format: 'csv' }} />
      <DownloadButton<R> route={route} path={path} query={{ ...query, format: 'xlsx' }} label="Excel" />
    </Group>
  );
  // "Nothing waits" would be untrue of a queue that is only filtered.
  const filtered = !ownDays && Boolean(days.from ?? days.to);
  const [cursors = [], setCursors] = useKept<string[]>(JSON.stringify([route, path, query]));
  return <Pages {...props} {...{ query, tools, cursors, setCursors }} empty={filtered ? undefined : empty} />;
}

interface Paging {
  tools: ReactNode;
  cursors: string[];
  setCursors: (cursors: string[]) => void;
}

function Pages<R extends Reading>({
  route,
  path,
  query,
  tools,
  cursors,
  setCursors,
  ...table
}: ListProps<R> & Paging): ReactNode {
  const read = useRead(route, { path, query: { ...query, limit: PAGE_SIZE, cursor: cursors.at(-1) } });
  const page = read.data as { data: RowOf<R>[]; nextCursor: string | null } | undefined;
  const next = page?.nextCursor;
  // A long list is searched for its dates a stretch at a time, and a stretch may hold nothing.
  const searching = Boolean(next) && page?.data.length === 0;
  useEffect(() => {
    if (searching) setCursors([...cursors.slice(0, -1), next!]);
  });
  return (
    <>
      <Loaded read={read}>{() => !searching && <Rows rows={page!.data} {...table} />}</Loaded>
      <Group justify="space-between" gap="xs" className="panel-foot">
        {tools}
        {(next || cursors.length > 0) && (
          <Group gap="xs">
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
      </Group>
    </>
  );
}
