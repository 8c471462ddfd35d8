// The module boundaries. `npm run lint:boundaries` checks them.
const WORKFLOW = ['order', 'payment', 'point', 'escrow', 'fraud', 'settlement'];
const BELOW_RECONCILIATION = [...WORKFLOW, 'checkout', 'dispute', 'subscription', 'ledger'];

/** `calls` opens a module's index.ts and events.ts; `hears` opens its events.ts alone. */
const MODULES = {
  order: {},
  payment: {},
  point: {},
  escrow: {},
  fraud: {},
  settlement: { calls: ['escrow', 'order', 'payment'] },
  checkout: { calls: WORKFLOW },
  dispute: { calls: ['checkout', 'order'], hears: ['payment'] },
  subscription: { calls: ['checkout', 'payment'] },
  ledger: { hears: ['payment', 'point', 'settlement'] },
  reconciliation: { calls: BELOW_RECONCILIATION },
  report: { calls: ['order', 'payment', 'settlement', 'ledger', 'reconciliation'], hears: ['escrow'] },
  notification: { calls: ['order', 'subscription'], hears: [...BELOW_RECONCILIATION, 'reconciliation'] },
  admin: { calls: [...BELOW_RECONCILIATION, 'reconciliation', 'report', 'notification'] },
  privacy: { calls: ['order', 'payment', 'checkout', 'subscription', 'notification', 'admin'] },
};

const ENTRY_FILES = '^src/modules/[^/]+/(index|events)\\.ts$';
const SPECS = '\\.spec\\.tsx?$';
const TYPES_ONLY = ['type-only', 'type-import'];

const directions = Object.entries(MODULES).map(([name, { calls = [], hears = [] }]) => ({
  name: `${name}-direction`,
  comment: `${name} may call: ${calls.join(', ') || 'no module'}. It may also hear: ${hears.join(', ') || 'none'}.`,
  from: { path: `^src/modules/${name}/` },
  to: {
    path: '^src/modules/',
    pathNot: [
      ...[name, ...calls].map((other) => `^src/modules/${other}/`),
      ...hears.map((other) => `^src/modules/${other}/events\\.ts$`),
    ],
  },
}));

const rules = [
  ...directions,
  {
    name: 'unlisted-module',
    comment: 'A new module needs a row in the table of .dependency-cruiser.js.',
    from: {},
    to: { path: '^src/modules/', pathNot: `^src/modules/(${Object.keys(MODULES).join('|')})/` },
  },
  {
    name: 'no-deep-import',
    comment: 'index.ts and events.ts are the only ways into a module.',
    from: { path: '^src/modules/([^/]+)/' },
    to: { path: '^src/modules/', pathNot: ['^src/modules/$1/', ENTRY_FILES] },
  },
  {
    name: 'no-deep-import',
    comment: 'The application may also import settings.ts, which it reads before it loads the module itself.',
    from: { pathNot: '^src/modules/' },
    to: { path: '^src/modules/', pathNot: [ENTRY_FILES, '^src/modules/[^/]+/settings\\.ts$'] },
  },
  { name: 'no-cycle', from: {}, to: { circular: true } },
  {
    name: 'no-folder-cycle',
    comment: 'Imports between the folders of a module run one way, even where no two files form a cycle.',
    scope: 'folder',
    from: { path: '^src/modules/[^/]+/' },
    to: { circular: true },
  },
  {
    name: 'tables-stay-private',
    comment:
      "With a table's description, another module could read and write that table. Its row type may be exported.",
    from: { path: ENTRY_FILES },
    to: { path: '/tables\\.ts$', dependencyTypesNot: TYPES_ONLY },
  },
  {
    name: 'platform-stands-alone',
    comment: 'The platform knows no module, nor anything else that is built on it.',
    from: { path: '^src/platform/' },
    to: { path: '^src/', pathNot: '^src/platform/' },
  },
  {
    name: 'sandbox-knows-no-module',
    comment: 'A sandbox that shared code with the adapters would share their mistakes.',
    from: { path: '^src/sandbox/' },
    to: { path: '^src/', pathNot: '^src/(sandbox|platform)/' },
  },
  {
    name: 'modules-stand-on-the-platform',
    comment: 'A module knows nothing of the application that assembles it, the command or the sandbox.',
    from: { path: '^src/modules/', pathNot: SPECS },
    to: { path: '^src/', pathNot: '^src/(modules|platform)/' },
  },
  {
    name: 'no-server-at-run-time',
    comment: 'The client and the console run apart from the server. They may import only its types.',
    from: { path: '^src/(client|console)/', pathNot: SPECS },
    to: { path: '^src/', pathNot: ['^src/$1/', '^src/client/'], dependencyTypesNot: TYPES_ONLY },
  },
  {
    name: 'example-knows-only-the-client',
    comment: 'The example shop may use nothing that a real shop could not. The template tag stands in for its own.',
    from: { path: '^src/example/' },
    to: { path: '^src/', pathNot: ['^src/example/', '^src/client/index\\.ts$', '^src/platform/html\\.ts$'] },
  },
  {
    name: 'no-development-package',
    comment: 'An installed Tongbo has no devDependencies. The console is bundled, so it may use them.',
    from: { path: '^src/', pathNot: [SPECS, '^src/console/'] },
    to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: TYPES_ONLY },
  },
  { name: 'no-missing-import', comment: 'No other rule can judge it.', from: {}, to: { couldNotResolve: true } },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    // Without this, an import of types alone passes every rule unseen.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['tongbo-source', 'import', 'require', 'node', 'default', 'types'],
    },
  },
};
