/** What the command needs before it starts the application. Unlike `index.ts`, this loads neither Nest nor TypeORM. */
export { GATEWAY_NAMES, GATEWAYS } from './gateway/list.js';
