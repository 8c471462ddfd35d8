import type { OperationObject, ParameterObject, RequestBodyObject, SchemaObject } from '@nestjs/swagger';

/** What the reference fills its forms with. */
export interface Examples {
  /** A value for each required parameter or field, by its name. A field with a list of choices takes the first. */
  fields: Record<string, unknown>;
  /** By operation id: what a request needs beyond those, or in their place. */
  bodies: Record<string, object>;
  parameters: Record<string, Record<string, unknown>>;
}

/** Without an example, Swagger UI makes one up from every optional field, and the server refuses that. */
export function addExamples(operation: OperationObject, { fields, bodies, parameters }: Examples): void {
  const id = operation.operationId ?? '';
  const valueOf = (name: string, schema: object = {}): unknown => (schema as SchemaObject).enum?.[0] ?? fields[name];
  // A key may be used for one request only, so each route has its own.
  const own: Record<string, unknown> = { 'Idempotency-Key': `${id}-1`, ...parameters[id] };

  for (const parameter of (operation.parameters ?? []) as ParameterObject[]) {
    const { name, schema, required } = parameter;
    if (name in own || required || parameter.in === 'header') parameter.example = own[name] ?? valueOf(name, schema);
  }
  const json = (operation.requestBody as RequestBodyObject | undefined)?.content['application/json'];
  if (!json) return;
  const { required = [], properties = {} } = json.schema as SchemaObject;
  json.example = {
    ...Object.fromEntries(required.map((name) => [name, valueOf(name, properties[name])])),
    ...bodies[id],
  };
}
