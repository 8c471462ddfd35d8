import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const BROWSER = Object.fromEntries(
  'addEventListener document DOMParser fetch FormData location navigator parent removeEventListener setTimeout URLSearchParams window'
    .split(' ')
    .map((name) => [name, 'readonly']),
);

const GATEWAY = '/toss|portone|토스|포트원/i';
// Toss Bank and Toss Securities hold accounts like any other, so their rows in the table of banks may name them.
const BANK_ROW = 'ArrayExpression[elements.0.value=/^토스(뱅크|증권)$/] > *';
const NAMES_A_GATEWAY = [
  `Identifier[name=${GATEWAY}]`,
  `Literal[value=${GATEWAY}]:not(${BANK_ROW})`,
  `TemplateElement[value.raw=${GATEWAY}]`,
  `JSXText[value=${GATEWAY}]`,
].map((selector) => ({ selector, message: "Only a gateway's own folder may name it. Ask its descriptor instead." }));

const COMPARES_A_KIND = {
  selector:
    'BinaryExpression:matches([left.property.name="kind"], [left.name="kind"]) > Literal[value=/^(PURCHASE|TOP_UP)$/]',
  message: 'Ask `traitsOf(order)`, or a record of every kind, so that a new kind fails to compile here.',
};

export default defineConfig(
  globalIgnores(['dist/', 'reports/', '.tongbo/', 'src/client/generated/']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // A switch without a default must name every case, so that a new status or kind cannot slip through one.
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      // `async` without `await` is how a function that must return a promise rejects instead of throwing.
      '@typescript-eslint/require-await': 'off',
      // A promise returned from `try` without `await` escapes the `catch`, and outlives the `finally`.
      '@typescript-eslint/return-await': ['error', 'error-handling-correctness-only'],
    },
  },
  {
    files: ['src/**/*.{js,ts,tsx}'],
    ignores: [
      'src/modules/payment/gateway/{*/**,list.ts}',
      'src/console/korean/gateways.ts',
      'src/{sandbox,example,cli/demo}/**',
      '**/*.spec.{ts,tsx}',
    ],
    rules: { 'no-restricted-syntax': ['error', COMPARES_A_KIND, ...NAMES_A_GATEWAY] },
  },
  // Scripts that run in a buyer's browser.
  { files: ['src/**/assets/*.js'], languageOptions: { globals: BROWSER } },
  { files: ['src/console/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
);
