import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { audienceOf } from './audience.js';
import { problemSchema } from './problem.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

export function describeApi(app: INestApplication): OpenAPIObject {
  const head = new DocumentBuilder()
    .setTitle('Tongbo')
    .setDescription('Money is whole won. Errors are RFC 9457 problem documents with a stable `code`.')
    .setVersion('1')
    .addBearerAuth({ type: 'http', bearerFormat: 'STORE_API_KEY' }, 'store')
    .addBearerAuth({ type: 'http', bearerFormat: 'operator token' }, 'operator')
    .build();
  const document = SwaggerModule.createDocument(app, head, {
    operationIdFactory: (controller, method) => `${controller.replace(/Controller$/, '')}_${method}`,
  });

  const { id: _, ...problem } = z.toJSONSchema(problemSchema.meta({}), { target: 'openapi-3.0' });
  document.components = {
    ...document.components,
    schemas: { ...document.components?.schemas, Problem: problem as object },
  };
  for (const [path, item] of Object.entries(document.paths)) {
    const audience = audienceOf(path);
    for (const operation of Object.values(item) as Operation[]) {
      if (audience === 'store' || audience === 'operator') operation.security ??= [{ [audience]: [] }];
      operation.responses.default = {
        description: 'A refusal or a fault',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      };
    }
  }
  return document;
}

/** Swagger UI comes from its npm package, not a CDN. The document is built on first use, to keep start-up short. */
export function serveReference(app: INestApplication, describe: () => OpenAPIObject): void {
  SwaggerModule.setup('docs', app, describe, {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Tongbo API',
    swaggerOptions: { validatorUrl: null },
  });
}
