import type { components, paths } from './generated/api.js';

type Method = 'get' | 'put' | 'post' | 'patch' | 'delete';

/** A route of the OpenAPI document, such as `GET /api/v1/orders/{orderNo}`. */
export type Route = {
  [Path in keyof paths]: {
    [M in Method]: paths[Path][M] extends { responses: unknown } ? `${Uppercase<M>} ${Path}` : never;
  }[Method];
}[keyof paths];

type Operation<R extends Route> = R extends `${infer M} ${infer Path extends keyof paths}`
  ? NonNullable<paths[Path][Lowercase<M> & Method]>
  : never;

type JsonOf<Message> = Message extends { content: { 'application/json': infer Json } } ? Json : never;

export type PathOf<R extends Route> = NonNullable<Operation<R>['parameters']['path']>;
export type QueryOf<R extends Route> = NonNullable<Operation<R>['parameters']['query']>;
export type BodyOf<R extends Route> = JsonOf<Operation<R>['requestBody']>;
export type AnswerOf<R extends Route> =
  Operation<R> extends { responses: infer Responses } ? JsonOf<Responses[keyof Responses]> : never;

export type Schemas = components['schemas'];
