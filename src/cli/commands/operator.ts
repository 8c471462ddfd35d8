import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { Argument, Command, Option } from 'commander';
import type { Operators } from '../../modules/admin/index.js';
import { ROLES, type Role } from '../../platform/http/operator.js';
import { withConfiguredApp } from '../environment.js';

interface Options {
  reason?: string;
  passwordStdin?: boolean;
}

interface LinkOptions extends Options {
  email?: string;
  subject?: string;
  removePassword?: boolean;
}

const reasonOption = (): Option => new Option('--reason <text>', 'why, for the audit log');
const passwordOption = (): Option =>
  new Option('--password-stdin', 'read the console password from standard input, instead of making one up');

/** A password is never an argument, which other users of the machine could see. */
async function choosePassword({ passwordStdin }: Options): Promise<string> {
  return passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : randomBytes(15).toString('base64url');
}

async function change<T>(
  entry: { action: string; target: string; reason?: string; details?: object },
  work: (operators: Operators) => Promise<T>,
): Promise<T> {
  const admin = await import('../../modules/admin/index.js');
  return withConfiguredApp((app) =>
    app.get(admin.AuditLog).fromCommandLine(entry, () => work(app.get(admin.Operators))),
  );
}

export const operatorCommand: Command = new Command('operator').description('manage the people who run the server');

operatorCommand
  .command('add <name>')
  .description('add an operator; the last line printed is their API token')
  .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).makeOptionMandatory())
  .addOption(passwordOption())
  .addOption(reasonOption())
  .action(async (name: string, { role, ...options }: Options & { role: Role }) => {
    const password = await choosePassword(options);
    const entry = { action: 'operator add', target: name, reason: options.reason, details: { role } };
    const { token } = await change(entry, (operators) => operators.add(name, role, password));
    console.log(`Added ${name} with the role ${role}. What follows is shown only this once.`);
    if (!options.passwordStdin) console.log(`Console password: ${password}`);
    console.log(`API token:\n${token}`);
  });

operatorCommand
  .command('list')
  .description('list the operators: name, role, state, second factor, linked account')
  .action(async () => {
    const admin = await import('../../modules/admin/index.js');
    const operators = await withConfiguredApp((app) => app.get(admin.Operators).list());
    for (const { name, role, disabled, enrolledAt, ssoEmail, ssoSubject } of operators) {
      const signIn = [enrolledAt ? '2fa' : '-', ssoEmail ?? ssoSubject ?? '-'];
      console.log([name, role, disabled ? 'disabled' : 'active', ...signIn].join('\t'));
    }
  });

operatorCommand
  .command('password <name>')
  .description('set a new console password, which ends their sessions and lifts a lockout')
  .addOption(passwordOption())
  .addOption(reasonOption())
  .action(async (name: string, options: Options) => {
    const password = await choosePassword(options);
    const entry = { action: 'operator password', target: name, reason: options.reason };
    await change(entry, (operators) => operators.setPassword(name, password));
    console.log(options.passwordStdin ? `${name} has a new password.` : `Console password:\n${password}`);
  });

operatorCommand
  .command('reset-2fa <name>')
  .description('remove their authenticator and recovery codes; they set up another at their next sign-in')
  .addOption(reasonOption())
  .action(async (name: string, { reason }: Options) => {
    const entry = { action: 'operator reset-2fa', target: name, reason };
    await change(entry, (operators) => operators.resetSecondFactor(name));
    console.log(`${name} has no second factor, and is signed out.`);
  });

operatorCommand
  .command('link <name>')
  .description('let them sign in with an account at the OpenID Connect provider')
  .addOption(
    new Option('--email <address>', 'the first account to sign in with this verified address').conflicts('subject'),
  )
  .option('--subject <sub>', 'the account with this subject')
  .option('--remove-password', 'leave the provider as their only way into the console')
  .addOption(reasonOption())
  .action(async (name: string, options: LinkOptions, command: Command) => {
    const { email: workEmail, subject: subjectId, reason } = options;
    if (workEmail === undefined && subjectId === undefined) command.error('error: give --email or --subject');
    const account = { workEmail, subjectId };
    await change({ action: 'operator link', target: name, reason, details: account }, async (operators) => {
      await operators.link(name, account);
      if (options.removePassword) await operators.removePassword(name);
    });
    console.log(`${name} can sign in as ${workEmail ?? subjectId}.`);
  });

operatorCommand
  .command('unlink <name>')
  .description('take away their single sign-on, which ends their sessions')
  .addOption(reasonOption())
  .action(async (name: string, { reason }: Options) => {
    await change({ action: 'operator unlink', target: name, reason }, (operators) => operators.unlink(name));
    console.log(`${name} is linked to no account.`);
  });

operatorCommand
  .command('token <name>')
  .description('issue another API token, and print it')
  .option('--label <text>', 'what it is for')
  .addOption(reasonOption())
  .action(async (name: string, { label, reason }: Options & { label?: string }) => {
    const entry = { action: 'operator token', target: name, reason, details: { label } };
    console.log((await change(entry, (operators) => operators.issueToken(name, { label }))).secret);
  });

operatorCommand
  .command('role')
  .description("set an operator's role, which then counts as given by nobody else")
  .argument('<name>')
  .addArgument(new Argument('<role>').choices(ROLES))
  .addOption(reasonOption())
  .action(async (name: string, role: Role, { reason }: Options) => {
    const entry = { action: 'operator role', target: name, reason, details: { role } };
    await change(entry, (operators) => operators.change(name, { role }));
    console.log(`${name} has the role ${role}.`);
  });

operatorCommand
  .command('revoke <name>')
  .description('disable an operator, and remove their password, second factor, link, tokens and sessions')
  .addOption(reasonOption())
  .action(async (name: string, { reason }: Options) => {
    await change({ action: 'operator revoke', target: name, reason }, (operators) =>
      operators.change(name, { disabled: true }),
    );
    console.log(`${name} is disabled.`);
  });

operatorCommand
  .command('enable <name>')
  .description('let a disabled operator be given a password and tokens again')
  .addOption(reasonOption())
  .action(async (name: string, { reason }: Options) => {
    await change({ action: 'operator enable', target: name, reason }, (operators) =>
      operators.change(name, { disabled: false }),
    );
    console.log(`${name} is enabled. Give them a way in with \`tongbo operator password\` or \`token\`.`);
  });
