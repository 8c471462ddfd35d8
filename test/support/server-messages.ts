import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';

/** A message in the server's source, with `{}` for each value that it quotes. */
export interface ServerMessage {
  english: string;
  place: string;
}

/** What these files say is for a terminal, the reference or Prometheus, or has its own two languages. */
const OTHER_READERS =
  /\.spec\.ts$|(schema|settings|checks?|probes?|probing|questions|openapi|migrations|gauges|texts|database\/statements|key-check|problem-page|-webhook|-window)\.ts$|rehears|notification\/message/;
/** The audit's checks are read in the console, whatever their file is called. */
const AUDIT = /\/audit\/|clock-check/;
/** Every phrase in these files is a message. */
const ONLY_MESSAGES = /\/audit\/|field-messages/;
/** Calls whose text no operator reads in the console. */
const OTHER_CALLS =
  /(^|\.)(describe|meta|Documented|Api[A-Z]\w+|invariant|Error|StartupError|includes|Gauge|Counter|Histogram|log\.\w+|log\[.*\])$/s;
const OTHER_PROPERTIES = /^(description|summary|help|name|title)$/;
/** A message that is no whole sentence is known by the call or the property that takes it. */
const MESSAGE_CALLS =
  /(^|\.)(Refusal|conflict|notFound|invalid|refine|regex|min|max|email|addIssue|BadCell|unreadable|passOver|refuseTransactionIn|refused|unknown)$/;
const MESSAGE_PROPERTIES = /^(message|error|detail|problem|because|lastError)$/;

const SENTENCE = /^[A-Z][a-z]\S* \S+ |^([A-Z]|\{\}).* .*\w.*\.(\{\})?$/s;
const PHRASE = /[a-z]{2}.* |\s.*[a-z]{2}/s;
const SQL = /\b(SELECT|WHERE|JOIN|INTO|AND|AS|IN|BY)\b/;

/** Every English message that the server can send to the console, as far as its source spells it out. */
export function serverMessages(): ServerMessage[] {
  return ['src/modules', 'src/platform']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter(
      (path) => path.endsWith('.ts') && (!OTHER_READERS.test(path) || (AUDIT.test(path) && !path.includes('.spec.'))),
    )
    .flatMap(messagesIn);
}

function messagesIn(path: string): ServerMessage[] {
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const found: ServerMessage[] = [];

  function visit(node: ts.Node, expected: boolean): void {
    const wordings = wordingsOf(node);
    if (wordings) {
      const place = `${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
      const isMessage = (text: string) => (SENTENCE.test(text) || (expected && PHRASE.test(text))) && !SQL.test(text);
      found.push(...wordings.filter(isMessage).map((english) => ({ english, place })));
    } else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      visit(node.expression, false);
      const callee = node.expression.getText();
      if (OTHER_CALLS.test(callee)) return;
      for (const argument of node.arguments ?? [])
        visit(argument, ONLY_MESSAGES.test(path) || MESSAGE_CALLS.test(callee));
    } else if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) {
      const name = node.name.getText();
      const value = ts.isPropertyAssignment(node) ? node.initializer : node.name;
      if (!OTHER_PROPERTIES.test(name)) visit(value, ONLY_MESSAGES.test(path) || MESSAGE_PROPERTIES.test(name));
    } else if (ts.isVariableDeclaration(node)) {
      // A constant text is judged where it is used.
      if (node.initializer && !wordingsOf(node.initializer)) visit(node.initializer, ONLY_MESSAGES.test(path));
    } else if (!ts.isTypeNode(node) && !ts.isPropertyAccessExpression(node)) {
      ts.forEachChild(node, (child) => visit(child, expected && (ONLY_MESSAGES.test(path) || ts.isExpression(node))));
    } else if (ts.isPropertyAccessExpression(node)) {
      visit(node.expression, false);
    }
  }

  visit(file, ONLY_MESSAGES.test(path));
  return found;
}

/** The texts that an expression can give, or null if it is not written out. */
function wordingsOf(node: ts.Node): string[] | null {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isIdentifier(node)) {
    const value = constantOf(node);
    return value ? wordingsOf(value) : null;
  }
  if (ts.isConditionalExpression(node)) {
    const [yes, no] = [wordingsOf(node.whenTrue), wordingsOf(node.whenFalse)];
    return yes && no && [...yes, ...no];
  }
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken) {
    const [left, right] = [wordingsOf(node.left), wordingsOf(node.right)];
    return left && right && join(left, right);
  }
  if (!ts.isTemplateExpression(node)) return null;
  return node.templateSpans.reduce(
    (heads, { expression, literal }) => join(join(heads, wordingsOf(expression) ?? ['{}']), [literal.text]),
    [node.head.text],
  );
}

function join(heads: string[], tails: string[]): string[] {
  return heads.flatMap((head) => tails.map((tail) => head + tail));
}

/** The value of the nearest variable of this name in the same file. */
function constantOf(name: ts.Identifier): ts.Expression | undefined {
  for (let scope = name.parent; scope; scope = scope.parent) {
    if (!('statements' in scope)) continue;
    const declared = (scope as ts.Block).statements
      .flatMap((statement) => (ts.isVariableStatement(statement) ? statement.declarationList.declarations : []))
      .find((declaration) => ts.isIdentifier(declaration.name) && declaration.name.text === name.text);
    if (declared) return declared.initializer;
  }
}
