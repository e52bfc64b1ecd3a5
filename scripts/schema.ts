import { toJsonSchema } from '@valibot/to-json-schema';
import { format } from 'prettier';
import { SCHEMA_MARKER } from '../src/install/markers.ts';
import { ruleFileSchema } from '../src/rules/schema.ts';

// Editors complete keys best when the top level is inline, not a `$ref`.
const { $schema, ...schema } = toJsonSchema(ruleFileSchema.getter(undefined), { ignoreActions: ['check', 'finite'] });
const json = JSON.stringify(
  { $schema, $comment: SCHEMA_MARKER, title: 'context-skills rule file', ...schema },
  null,
  2,
);
// `init` copies the schema into users' repositories, where it must pass Prettier.
process.stdout.write(await format(json, { parser: 'json' }));
