import { STATUS_CODES } from 'node:http';
import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { namesOrder, scopeOf, storePath } from '../keys/scopes.js';
import { audienceOf, type Audience } from './audience.js';
import { FORMATS } from './download.js';
import { addExamples, type Examples } from './openapi-examples.js';
import { makePortable } from './openapi-portable.js';
import { listOptions } from './operator-lists.js';
import { problemSchema } from './problem.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

const AUDIENCES: Audience[] = ['store', 'operator', 'gateway', 'public'];

const FILE_TYPES = { csv: 'text/csv', xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' };
const FILE = { schema: { type: 'string', format: 'binary' } };

const INTRODUCTION = [
  'Money is whole won. Errors are RFC 9457 problem documents with a stable `code`. An answer may gain fields and values.',
  'To try a route, give **Authorize** your store key or operator token. Each example runs as it stands, once you replace',
  '`FROM_AN_EARLIER_ANSWER` with an id of your own. Change the `Idempotency-Key` for each new request.',
].join(' ');

export interface Contents {
  /** Named schemas that no route mentions: what the server sends of its own accord. */
  messages: z.ZodType[];
  firstTags: string[];
  examples: Examples;
}

export function describeApi(app: INestApplication, { messages, firstTags, examples }: Contents): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Tongbo')
    .setDescription(INTRODUCTION)
    .setVersion('1')
    .addBearerAuth({ type: 'http', bearerFormat: 'store key' }, 'store')
    .addBearerAuth({ type: 'http', bearerFormat: 'operator token' }, 'operator')
    .build();
  const document = SwaggerModule.createDocument(app, head, {
    operationIdFactory: (controller, method) => `${controller.replace(/Controller$/, '')}_${method}`,
  });

  document.components = {
    ...document.components,
    schemas: { ...document.components?.schemas, ...componentsOf([problemSchema, ...messages]) },
  };
  for (const [path, item] of Object.entries(document.paths)) {
    const audience = audienceOf(path);
    for (const operation of Object.values(item) as Operation[]) {
      if (audience === 'store' || audience === 'operator') operation.security ??= [{ [audience]: [] }];
      if (audience === 'operator') describeListOptions(operation);
      if (audience === 'store') describeScope(operation, storePath(path));
      describeAnswers(operation, path);
      addExamples(operation, examples);
      operation.responses.default = {
        description: 'A refusal or a fault',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      };
    }
  }
  sortRoutes(document, firstTags);
  makePortable(document);
  return document;
}

function sortRoutes(document: OpenAPIObject, firstTags: string[]): void {
  const routes = Object.entries(document.paths)
    .map(([path, item]) => ({ path, item, tag: (Object.values(item) as Operation[])[0]?.tags?.[0] ?? '' }))
    .sort((a, b) => rankOf(a.path) - rankOf(b.path));
  const tags = [...new Set([...firstTags, ...routes.map(({ tag }) => tag)])];
  routes.sort((a, b) => tags.indexOf(a.tag) - tags.indexOf(b.tag));
  document.paths = Object.fromEntries(routes.map(({ path, item }) => [path, item]));
  document.tags = tags.map((name) => ({ name }));
}

function rankOf(path: string): number {
  return AUDIENCES.indexOf(audienceOf(path));
}

/** A generated client returns nothing from a download unless the document says that it is a file. */
function describeAnswers({ responses, parameters = [] }: Operation, path: string): void {
  const takesFormat = parameters.some((one) => 'name' in one && one.name === 'format');
  const files = FORMATS.filter((format) => takesFormat || path.endsWith(`.${format}`));
  for (const [status, answer] of Object.entries(responses)) {
    if (!answer || '$ref' in answer) continue;
    answer.description ||= STATUS_CODES[status] ?? '';
    if (status !== '200') continue;
    for (const format of files) answer.content = { ...answer.content, [FILE_TYPES[format]]: FILE };
    answer.content ??= { 'text/plain': { schema: { type: 'string' } } };
  }
}

function describeScope(operation: Operation, path: string): void {
  const scope = scopeOf(path);
  const description = `${operation.description ?? ''} Takes the scope \`${scope}\`.`.trim();
  Object.assign(operation, { description, 'x-scope': scope });
  const buyer = operation.parameters?.find((one) => 'name' in one && one.name === 'Buyer-Id' && one.required);
  if (buyer && namesOrder(path)) {
    Object.assign(buyer, { required: false, description: 'Only a key with the scope `any-buyer` may leave it out.' });
  }
}

/** Adds what `OperatorLists` takes for every list. */
function describeListOptions({ parameters = [] }: Operation): void {
  const has = (name: string): boolean => parameters.some((one) => 'name' in one && one.name === name);
  if (!has('cursor')) return;
  for (const [name, option] of Object.entries(listOptions.shape)) {
    const { description, ...schema } = z.toJSONSchema(option, { target: 'openapi-3.0' });
    if (!has(name)) parameters.push({ name, in: 'query', required: false, description, schema: schema as object });
  }
}

/** Each of the schemas, and each that they contain, under its `id`. They stay open to new fields. */
function componentsOf(schemas: z.ZodType[]): Record<string, object> {
  const { definitions = {} } = z.toJSONSchema(z.tuple(schemas as [z.ZodType]), { target: 'openapi-3.0', io: 'input' });
  const json = JSON.stringify(definitions).replaceAll('"#/definitions/', '"#/components/schemas/');
  return JSON.parse(json) as Record<string, object>;
}

/** People paste keys into this page, so it may load from and talk to this server alone. Swagger UI styles inline. */
const REFERENCE_POLICY = [
  `default-src 'none'`,
  `script-src 'self'`,
  `style-src 'self' 'unsafe-inline'`,
  `img-src 'self' data:`,
  `connect-src 'self'`,
  `base-uri 'none'`,
  `form-action 'none'`,
  `frame-ancestors 'none'`,
].join('; ');

/** Swagger UI comes from its npm package, not a CDN. The document is built on first use, to keep start-up short. */
export function serveReference(app: INestApplication, describe: () => OpenAPIObject): void {
  (app.getHttpAdapter().getInstance() as FastifyInstance).addHook('onRequest', (request, reply, done) => {
    if (request.routeOptions.url?.startsWith('/docs')) reply.header('content-security-policy', REFERENCE_POLICY);
    done();
  });
  SwaggerModule.setup('docs', app, describe, {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Tongbo API',
    swaggerOptions: { validatorUrl: null },
  });
}
