import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const committed = readFileSync('schema/context-skills-schema.json', 'utf8');

test('the JSON Schema is up to date (npm run schema)', () => {
  expect(committed).toBe(execFileSync(process.execPath, ['scripts/schema.ts'], { encoding: 'utf8' }));
});

test('every key has a description', () => {
  const keys = [];
  JSON.parse(committed, (key, value) => {
    if (key === 'properties') keys.push(...Object.entries(value));
    return value;
  });
  expect(keys.length).toBeGreaterThan(25);
  expect(keys.filter(([, schema]) => !schema.description).map(([key]) => key)).toEqual([]);
});
