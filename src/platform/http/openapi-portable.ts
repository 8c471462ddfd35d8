import type { OpenAPIObject, SchemaObject } from '@nestjs/swagger';

const COMPONENT = '#/components/schemas/';
const INT32_MAX = 2 ** 31 - 1;

type Schema = SchemaObject & { $ref?: string };
type Components = Record<string, Schema>;

/**
 * Rewrites what zod says of a schema into what code generators understand. It describes the same requests and answers,
 * except that an answer may gain fields.
 */
export function makePortable(document: OpenAPIObject): void {
  const components = (document.components?.schemas ?? {}) as Components;
  for (const [name, schema] of Object.entries(components)) nameVariants(name, schema, components);

  const operations = Object.values(document.paths).flatMap((item) => Object.values(item) as Record<string, unknown>[]);
  const requests = operations.map(({ parameters, requestBody }) => [parameters, requestBody]);
  const sent = new Set(schemasIn(requests, components));
  for (const schema of schemasIn([document.paths, components], components)) {
    simplify(schema);
    if (!sent.has(schema)) open(schema);
  }
}

/** Every schema within a part of the document, also behind its references. */
function schemasIn(part: unknown, components: Components, seen = new Set<unknown>()): Schema[] {
  if (typeof part !== 'object' || part === null || seen.has(part)) return [];
  seen.add(part);
  const schema = part as Schema;
  const inner = typeof schema.$ref === 'string' ? [resolve(schema, components)] : Object.values(part);
  const isSchema = typeof schema.type === 'string' || Array.isArray(schema.anyOf);
  return [...(isSchema ? [schema] : []), ...inner.flatMap((one) => schemasIn(one, components, seen))];
}

function resolve(schema: Schema, components: Components): Schema {
  return components[schema.$ref?.slice(COMPONENT.length) ?? ''] ?? schema;
}

function simplify(schema: Schema): void {
  // Without a format, Java gets an int, which ends at 2.1 billion won.
  if (schema.type === 'integer' && (schema.maximum ?? Infinity) > INT32_MAX) schema.format = 'int64';
  // The pattern only repeats the format, and Bean Validation cannot apply one to a date.
  if (schema.format === 'date' || schema.format === 'date-time') delete schema.pattern;
  // A choice of strings would become a class of its own, where a string is all that a caller needs.
  if (schema.anyOf?.every((choice) => (choice as Schema).type === 'string')) {
    delete schema.anyOf;
    schema.type = 'string';
  }
}

/** A client that was generated today must go on working when a release adds a field to an answer. */
function open(schema: Schema): void {
  if (schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
}

/** Gives each variant of a union a name, such as `ForceCancelApproval`, and says which field tells them apart. */
function nameVariants(name: string, union: Schema, components: Components): void {
  const variants = (union.oneOf ?? []) as Schema[];
  const constant = (variant: Schema, field: string): string | undefined => {
    const property = resolve(variant, components).properties?.[field];
    const values = property && resolve(property, components).enum;
    return values?.length === 1 && typeof values[0] === 'string' ? values[0] : undefined;
  };
  const fields = Object.keys(resolve(variants[0] ?? {}, components).properties ?? {});
  const propertyName = fields.find((field) => variants.every((variant) => constant(variant, field)));
  if (!propertyName) return;

  const mapping: Record<string, string> = {};
  union.oneOf = variants.map((variant) => {
    const value = constant(variant, propertyName) ?? '';
    const id = pascalCase(value) + name;
    if (!variant.$ref) components[id] = variant;
    return { $ref: (mapping[value] = variant.$ref ?? COMPONENT + id) };
  });
  union.discriminator = { propertyName, mapping };
}

function pascalCase(constant: string): string {
  return constant.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}
