import { Button, Group } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { daysAgo } from '../../format.js';
import { L, REQUEST } from '../../labels.js';
import { t } from '../../language.js';
import { ACCOUNTS } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, NoteField, NumberField, TextField, type Entries } from '../../ui/form.js';

type Account = (typeof ACCOUNTS)[number];

const FIRST_ACCOUNTS: Account[] = ['bank_fees', 'cash'];

/** A line without an amount is left out. */
function linesOf(form: Entries): { account: Account; debit: number; credit: number }[] {
  const lines = [];
  for (let index = 0; form.optional(`lines.${index}.account`); index++) {
    const [debit, credit] = [form.number(`lines.${index}.debit`), form.number(`lines.${index}.credit`)];
    if (debit || credit) lines.push({ account: form.text<Account>(`lines.${index}.account`), debit, credit });
  }
  return lines;
}

export function ManualEntry(): ReactNode {
  return (
    <Action
      route="POST /journal-entries"
      icon={Plus}
      label={t('Manual entry', '수기 분개')}
      confirm={t('Request', '요청')}
      title={t('Ask for a manual entry', '수기 분개 요청')}
      effect={`${t("For a bank's fee, a write-off, a tax payment or an opening balance.", '은행 수수료, 잡손실, 세금 납부, 기초 잔액 등을 기록합니다.')} ${REQUEST.effect}`}
      input={(form) => ({ body: { date: form.text('date'), note: form.text('note'), lines: linesOf(form) } })}
      done={REQUEST.done}
    >
      <TextField name="date" type="date" label={L.date} defaultValue={daysAgo(0)} required />
      <Lines />
      <NoteField required />
    </Action>
  );
}

function Lines(): ReactNode {
  const [count, setCount] = useState(2);
  return (
    <>
      {Array.from({ length: count }, (_, index) => {
        const named = (field: string, label: string): { name: string; label?: string; 'aria-label': string } => ({
          name: `lines.${index}.${field}`,
          label: index === 0 ? label : undefined,
          'aria-label': `${label} ${index + 1}`,
        });
        return (
          <Group key={index} grow align="flex-start" gap="xs">
            <ChoiceField {...named('account', L.account)} options={ACCOUNTS} defaultValue={FIRST_ACCOUNTS[index]} />
            <NumberField {...named('debit', L.debit)} />
            <NumberField {...named('credit', L.credit)} />
          </Group>
        );
      })}
      <Button variant="subtle" size="xs" mr="auto" onClick={() => setCount(count + 1)}>
        {t('Add a line', '줄 추가')}
      </Button>
    </>
  );
}
