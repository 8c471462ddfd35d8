import { Fieldset, Input, NativeSelect, NumberInput, Stack, TextInput } from '@mantine/core';
import type { NativeSelectProps, NumberInputProps, TextInputProps } from '@mantine/core';
import { createContext, use, useRef, useState, type ReactNode } from 'react';
import { Failure, type Schemas } from '../api.js';
import { L } from '../labels.js';
import { t } from '../language.js';
import { say } from '../say.js';
import { term, type Scope, type Term } from '../terms.js';

/** What was typed, by field name. The server judges it, and its objections appear at the fields. */
export class Entries {
  constructor(private readonly data: FormData) {}

  /** Untrimmed, for a password. */
  exact(name: string): string {
    return (this.data.get(name) as string | null) ?? '';
  }

  text<T extends string = string>(name: string): T {
    return this.exact(name).trim() as T;
  }

  optional(name: string): string | undefined {
    return this.text(name) || undefined;
  }

  number(name: string): number {
    return Number(this.text(name).replaceAll(',', ''));
  }

  optionalNumber(name: string): number | undefined {
    return this.text(name) ? this.number(name) : undefined;
  }

  file(name: string): File {
    return this.data.get(name) as File;
  }

  /** Half an account is sent as it is, so that the server names what is missing. */
  refundAccount(): Schemas['RefundAccount'] | undefined {
    const part = (name: string): string => this.text(`refundAccount.${name}`);
    const account = {
      bank: part('bank'),
      number: part('number'),
      holder: part('holder'),
      phone: part('phone') || undefined,
    };
    return Object.values(account).some(Boolean) ? account : undefined;
  }
}

const FieldErrors = createContext<Schemas['Problem']['errors']>([]);
const FormElement = createContext<HTMLFormElement | null>(null);

interface FormProps {
  /** What it is sent with, one at a time. */
  mutation: { error: Error | null; mutateAsync: (entries: Entries) => Promise<unknown> };
  children: ReactNode;
}

export function Form({ mutation: { error, mutateAsync }, children }: FormProps): ReactNode {
  // The button is disabled only by the next render, which a second click or Enter can beat.
  const sending = useRef(false);
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  return (
    <form
      ref={setForm}
      onSubmit={(event) => {
        event.preventDefault();
        if (sending.current) return;
        sending.current = true;
        // A refusal comes back as `error`.
        const ready = (): void => void (sending.current = false);
        mutateAsync(new Entries(new FormData(event.currentTarget))).then(ready, ready);
      }}
    >
      <FieldErrors value={error instanceof Failure ? error.problem.errors : []}>
        <FormElement value={form}>
          <Stack gap="sm">{children}</Stack>
        </FormElement>
      </FieldErrors>
    </form>
  );
}

function useError(name: string): string | undefined {
  return say(use(FieldErrors)?.find(({ field }) => field === name)?.message);
}

/** Calls each faulty field by the label that the reader sees, not by its name in the API. */
export function ErrorText({ error }: { error: Error }): ReactNode {
  const form = use(FormElement);
  const errors = error instanceof Failure ? error.problem.errors : undefined;
  if (!errors || errors[0]?.field === 'file') return error.message;
  return errors.map(({ field, message }, index) => (
    <div key={index}>{[labelOf(field, form), say(message)].filter(Boolean).join(': ')}</div>
  ));
}

function labelOf(field: string, form: HTMLFormElement | null): string {
  if (field === 'request') return '';
  const input = form?.elements.namedItem(field) as Partial<HTMLInputElement> | null | undefined;
  const shared: Partial<Record<string, string>> = L;
  // The first child leaves out the star of a required field.
  return input?.labels?.[0]?.firstChild?.textContent ?? shared[field.split('.').at(-1)!] ?? field;
}

type Named = { name: string };

export function TextField(props: TextInputProps & Named): ReactNode {
  return <TextInput autoComplete="off" error={useError(props.name)} {...props} />;
}

/** Decimals are let in for the server to refuse: dropping the point would turn 100.00 into 10,000. */
export function NumberField(props: NumberInputProps & Named): ReactNode {
  return <NumberInput thousandSeparator="," hideControls autoComplete="off" error={useError(props.name)} {...props} />;
}

export function ChoiceField({
  options,
  scope,
  ...props
}: NativeSelectProps & Named & { options: readonly Term[]; scope?: Scope }): ReactNode {
  const data = options.map((value) => ({ value, label: term(value, scope) }));
  return <NativeSelect data={data} error={useError(props.name)} {...props} />;
}

/** Without a name it goes to the audit log alone. */
export function ReasonField({ name = 'auditReason', required }: { name?: string; required?: boolean }): ReactNode {
  const placeholder = t('Kept in the audit log', '감사 로그에 남습니다');
  return <TextField name={name} label={L.reason} maxLength={200} {...{ required, placeholder }} />;
}

export function FileField(): ReactNode {
  return (
    <Input.Wrapper id="file" label={term('FILE')} required>
      <input id="file" name="file" type="file" className="file" accept=".csv,.tsv,.txt,.xlsx" required />
    </Input.Wrapper>
  );
}

export function NoteField({ required }: { required?: boolean }): ReactNode {
  return <TextField name="note" label={L.note} maxLength={200} required={required} />;
}

export function PasswordField(props: TextInputProps & Named): ReactNode {
  return <TextField type="password" autoComplete="new-password" required {...props} />;
}

export function RefundAccountFields(): ReactNode {
  return (
    <Fieldset
      legend={t('Refund account, if paid by virtual account', '환불 계좌 (가상계좌 결제만)')}
      className="account"
    >
      <TextField name="refundAccount.bank" label={t('Bank', '은행')} />
      <TextField name="refundAccount.number" label={t('Account number', '계좌번호')} inputMode="numeric" />
      <TextField name="refundAccount.holder" label={t('Holder', '예금주')} />
      <TextField
        name="refundAccount.phone"
        label={t("Holder's phone (optional)", '예금주 연락처 (선택)')}
        inputMode="tel"
      />
    </Fieldset>
  );
}
