import { ActionIcon, Button, Checkbox, Group } from '@mantine/core';
import { ArrowUp, Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useRead, type Result } from '../../api.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, TextField, type Entries } from '../../ui/form.js';

type Layout = Result<'GET /bank-file-layout'>;
type Column = Layout['columns'][number];

const FIELDS = [
  'BANK_NAME',
  'BANK_CODE',
  'ACCOUNT_NUMBER',
  'ACCOUNT_DIGITS',
  'AMOUNT',
  'HOLDER',
  'SELLER_NAME',
  'SELLER_ID',
  'PAYOUT_ID',
  'TEXT',
] as const satisfies Column['field'][];

export function BankFileLayout(): ReactNode {
  const layout = useRead('GET /bank-file-layout').data;
  if (!layout) return null;
  return (
    <Action
      route="PUT /bank-file-layout"
      label={t('Columns', '파일 양식')}
      confirm={L.save}
      title={t("The bank file's columns", '이체 파일 양식')}
      effect={t(
        "Give them the order of your bank's template. Every download uses them.",
        '은행의 업로드 양식과 같은 순서로 맞추세요. 모든 다운로드에 적용됩니다.',
      )}
      input={(form) => ({ body: { headerRow: form.text('headerRow') !== '', columns: columnsIn(form) } })}
      done={t('Saved.', '저장했습니다.')}
    >
      <Columns layout={layout} />
    </Action>
  );
}

function columnsIn(form: Entries): Column[] {
  const columns: Column[] = [];
  for (let at = 'columns.0'; form.text(`${at}.field`); at = `columns.${columns.length}`) {
    columns.push({
      field: form.text<Column['field']>(`${at}.field`),
      header: form.text(`${at}.header`),
      text: form.optional(`${at}.text`),
    });
  }
  return columns;
}

function Columns({ layout }: { layout: Layout }): ReactNode {
  const [columns, setColumns] = useState(layout.columns);
  const edit = (index: number, changes: Partial<Column>): void =>
    setColumns(columns.map((column, at) => (at === index ? { ...column, ...changes } : column)));
  const raise = (index: number): void =>
    setColumns([...columns.slice(0, index - 1), columns[index]!, columns[index - 1]!, ...columns.slice(index + 1)]);
  return (
    <>
      {columns.map(({ field, header, text = '' }, index) => (
        <Group key={index} gap={6} wrap="nowrap" align="flex-start">
          <TextField
            name={`columns.${index}.header`}
            aria-label={t('Header', '열 제목')}
            size="xs"
            flex={2}
            value={header}
            onChange={({ target }) => edit(index, { header: target.value })}
            required
          />
          <ChoiceField
            name={`columns.${index}.field`}
            aria-label={t('Content', '내용')}
            size="xs"
            flex={3}
            options={FIELDS}
            scope="column"
            value={field}
            onChange={({ target }) => edit(index, { field: target.value as Column['field'] })}
          />
          {field === 'TEXT' && (
            <TextField
              name={`columns.${index}.text`}
              aria-label={t('Text', '문구')}
              size="xs"
              flex={2}
              value={text}
              onChange={({ target }) => edit(index, { text: target.value })}
            />
          )}
          <ActionIcon
            variant="default"
            aria-label={t('Move up', '위로')}
            disabled={index === 0}
            onClick={() => raise(index)}
          >
            <ArrowUp size={14} />
          </ActionIcon>
          <ActionIcon
            variant="default"
            aria-label={t('Remove', '삭제')}
            onClick={() => setColumns(columns.filter((_, at) => at !== index))}
          >
            <X size={14} />
          </ActionIcon>
        </Group>
      ))}
      <Button
        variant="default"
        size="xs"
        leftSection={<Plus size={14} />}
        onClick={() => setColumns([...columns, { field: 'TEXT', header: '' }])}
      >
        {t('Add a column', '열 추가')}
      </Button>
      <Checkbox
        name="headerRow"
        defaultChecked={layout.headerRow}
        label={t('The first row holds the headers', '첫 행에 열 제목 넣기')}
      />
    </>
  );
}
