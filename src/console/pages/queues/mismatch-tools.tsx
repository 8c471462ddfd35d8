import type { ReactNode } from 'react';
import type { Schemas } from '../../api.js';
import { count } from '../../format.js';
import { L } from '../../labels.js';
import { t } from '../../language.js';
import { GATEWAYS, term } from '../../terms.js';
import { Action } from '../../ui/action.js';
import { ChoiceField, NoteField, ReasonField, TextField } from '../../ui/form.js';
import { List } from '../../ui/list.js';
import { Panel } from '../../ui/page.js';
import { Empty } from '../../ui/states.js';
import { decision, mono } from '../../ui/values.js';
import { period, PeriodFields } from './reconcile.js';

const PREFIX = t('Order ids that begin with', '주문번호 접두어');

export function ResolveMany(): ReactNode {
  return (
    <Action
      route="POST /reconciliations/mismatches/resolve"
      label={t('Close many', '일괄 처리')}
      title={t('Resolve all that match?', '조건에 맞는 불일치를 모두 처리할까요?')}
      effect={t(
        'Every open mismatch of this gateway and these days gets the note. No money moves.',
        '이 PG사와 기간의 미처리 불일치에 같은 메모를 남깁니다. 돈은 움직이지 않습니다.',
      )}
      input={(form) => {
        const kind = form.text<Schemas['Mismatch']['kind'] | 'ALL'>('kind');
        const matching = { ...period(form), kind: kind === 'ALL' ? undefined : kind, prefix: form.optional('prefix') };
        return { body: { matching, note: form.text('note') } };
      }}
      done={({ resolved }) => t(`Resolved: ${count(resolved)}`, `${count(resolved)}건을 처리했습니다.`)}
    >
      <PeriodFields />
      <ChoiceField name="kind" label={L.kind} options={['EXTERNAL_ONLY', 'INTERNAL_ONLY', 'AMOUNT_MISMATCH', 'ALL']} />
      <TextField name="prefix" label={PREFIX} maxLength={64} />
      <NoteField required />
    </Action>
  );
}

export function ForeignIds(): ReactNode {
  const add = (
    <Action
      route="POST /reconciliations/foreign-order-ids"
      label={t('Add a prefix', '접두어 추가')}
      title={t("Which order ids are another system's?", '다른 시스템의 주문번호를 등록할까요?')}
      effect={t(
        "Runs pass over them, and their open mismatches are resolved. With no prefix, that is every id which is not of Tongbo's form.",
        '대사에서 제외하고, 미처리 불일치도 함께 처리합니다. 접두어를 비우면 Tongbo 형식이 아닌 주문번호를 모두 제외합니다.',
      )}
      input={(form) => ({
        body: { gateway: form.text('gateway'), prefix: form.text('prefix'), note: form.text('note') },
      })}
      done={t('Added.', '추가했습니다.')}
    >
      <ChoiceField name="gateway" label={L.gateway} options={GATEWAYS} />
      <TextField name="prefix" label={PREFIX} maxLength={64} />
      <NoteField required />
    </Action>
  );
  return (
    <Panel title={t("Other systems' order ids", '다른 시스템의 주문번호')} tools={add}>
      <List
        route="GET /reconciliations/foreign-order-ids"
        columns={[
          { title: L.gateway, cell: ({ gateway }) => term(gateway) },
          { title: PREFIX, cell: ({ prefix }) => mono(prefix) || term('ALL') },
          { title: L.note, kind: 'prose', cell: (row) => decision(row.createdBy, row.createdAt, row.note) },
        ]}
        actions={({ id, prefix }) => (
          <Action
            route="DELETE /reconciliations/foreign-order-ids/{id}"
            label={t('Remove', '삭제')}
            title={t('Judge these order ids again?', '이 주문번호를 다시 대사할까요?')}
            facts={[[PREFIX, prefix || term('ALL')]]}
            input={() => ({ path: { id } })}
            done={t('Removed.', '삭제했습니다.')}
          >
            <ReasonField />
          </Action>
        )}
        empty={<Empty title={t('Every order id is judged', '모든 주문번호를 대사합니다')} />}
      />
    </Panel>
  );
}
