import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const BROWSER = Object.fromEntries(
  'addEventListener document DOMParser fetch FormData location navigator parent removeEventListener setTimeout URLSearchParams window'
    .split(' ')
    .map((name) => [name, 'readonly']),
);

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
      // `async` without `await` is how a function that must return a promise rejects instead of throwing.
      '@typescript-eslint/require-await': 'off',
      // A promise returned from `try` without `await` escapes the `catch`, and outlives the `finally`.
      '@typescript-eslint/return-await': ['error', 'error-handling-correctness-only'],
    },
  },
  // Scripts that run in a buyer's browser.
  { files: ['src/**/assets/*.js'], languageOptions: { globals: BROWSER } },
  { files: ['src/console/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
);
