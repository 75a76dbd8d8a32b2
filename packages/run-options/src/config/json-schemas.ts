import * as z from 'zod';
import { configSchema } from './config-file.ts';
import { tasksFileSchema } from '../tasks/tasks-file.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** For editors. They are made from the schemas that read the files, so the two cannot drift apart. */
export function jsonSchemas(): Record<'config' | 'tasks', JsonSchema> {
  return {
    config: describe(configSchema, 'Tasuki config'),
    tasks: describe(tasksFileSchema, 'Tasuki tasks'),
  };
}

function describe(schema: z.ZodType, title: string): JsonSchema {
  const described = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return { title, ...withShorthands(described) };
}

/** zod cannot see into the steps that widen what a person may type: see `fields.ts`. */
function withShorthands(schema: JsonSchema): JsonSchema {
  const { type, items, properties, additionalProperties: values, description } = schema;
  if (schema.anyOf) return { ...schema, anyOf: schema.anyOf.map(withShorthands) };
  if (type === 'string' && !schema.enum)
    return { ...schema, type: ['string', 'integer', 'boolean'] } as JsonSchema;
  if (type === 'array') {
    const item = withShorthands(items as JsonSchema);
    return { description, anyOf: [{ type, items: item }, item] };
  }
  if (type !== 'object') return schema;
  const fields = Object.entries(properties ?? {}).map(([key, field]) => [
    key,
    withShorthands(field as JsonSchema),
  ]);
  const mapping = {
    ...schema,
    // A key with nothing under it is null.
    type: ['object', 'null'],
    properties: Object.fromEntries(fields) as JsonSchema['properties'],
    additionalProperties: typeof values === 'object' ? withShorthands(values) : values,
  } as JsonSchema;
  // A command and a review may each be one word.
  const hasShortForm = schema.required?.includes('command') || 'rounds' in (properties ?? {});
  return hasShortForm ? { description, anyOf: [withShorthands({ type: 'string' }), mapping] } : mapping;
}
