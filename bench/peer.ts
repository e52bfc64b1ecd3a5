// The plain hook that is the baseline: run by Bun, it parses the YAML each time and matches substrings.
import { readFileSync } from 'node:fs';
import { defineHook, runHook } from 'cc-hooks-ts';
import * as v from 'valibot';

declare const Bun: { YAML: { parse(text: string): unknown } };

const schema = v.object({
  skills: v.array(v.object({ name: v.string(), trigger: v.object({ any: v.array(v.string()) }) })),
});

await runHook(
  defineHook({
    trigger: { UserPromptSubmit: true },
    run(context) {
      const { skills } = v.parse(schema, Bun.YAML.parse(readFileSync(`${context.input.cwd}/peer.yml`, 'utf8')));
      const prompt = context.input.prompt.toLowerCase();
      const matched = skills.filter(({ trigger }) =>
        trigger.any.some((keyword) => prompt.includes(keyword.toLowerCase())),
      );
      if (matched.length === 0) return context.success();
      const additionalContext = matched.map(({ name }) => `Invoke the Skill tool with skill="${name}".`).join('\n');
      return context.json({
        event: 'UserPromptSubmit',
        output: { hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } },
      });
    },
  }),
);
