import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { namesOrder, scopeOf, storePath } from '../keys/scopes.js';
import { audienceOf } from './audience.js';
import { listOptions } from './operator-lists.js';
import { problemSchema } from './problem.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

/** `messages` are named schemas that no route mentions: what the server sends of its own accord. */
export function describeApi(app: INestApplication, messages: z.ZodType[]): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Tongbo')
    .setDescription('Money is whole won. Errors are RFC 9457 problem documents with a stable `code`.')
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
      operation.responses.default = {
        description: 'A refusal or a fault',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      };
    }
  }
  return document;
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
