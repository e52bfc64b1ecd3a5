import { text as readText } from 'node:stream/consumers';
import * as v from 'valibot';
import type { DryRunInput } from '../../rules/rule.ts';
import { toList } from '../../util/values.ts';
import { UsageError } from '../common.ts';

export interface InputOptions extends Omit<DryRunInput, 'prompt' | 'files'> {
  file?: string[];
}

const optionalText = v.optional(
  v.pipe(
    v.nullable(v.string()),
    v.transform((text) => text ?? undefined),
  ),
);
const rowSchema = v.object({
  prompt: v.optional(v.string()),
  previousReply: optionalText,
  files: v.nullish(v.union([v.string(), v.array(v.string())])),
  content: optionalText,
  command: optionalText,
  tool: optionalText,
});

/** The input that the command line gives. `words` are joined into the prompt. */
export async function readArgumentInput(words: string[], options: InputOptions): Promise<DryRunInput> {
  const input = mergeOptions({ files: [] }, options);
  const prompt = words.length > 0 ? words.join(' ') : undefined;
  // An open pipe may never close, so stdin is read only on request, or when there is no other input.
  if (prompt !== '-' && (prompt !== undefined || hasToolCall(input))) return { ...input, prompt };
  if (process.stdin.isTTY && prompt === undefined) {
    throw new UsageError('give a prompt, as in: context-skills match "commit this"');
  }
  return { ...input, prompt: (await readText(process.stdin)).replace(/\r?\n$/, '') };
}

/** Parses one line of `--jsonl`. `options` apply to every line. */
export function parseInputLine(line: string, options: InputOptions): DryRunInput {
  const { success, output: row } = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson(), rowSchema), line);
  if (!success || !(row.prompt !== undefined || row.files || row.command || row.tool)) {
    throw new Error('expected JSON such as {"prompt": "…", "files": ["…"]}');
  }
  return mergeOptions({ ...row, files: toList(row.files) }, options);
}

function mergeOptions(input: DryRunInput, options: InputOptions): DryRunInput {
  const { previousReply = options.previousReply, content = options.content } = input;
  const { command = options.command, tool = options.tool } = input;
  const files = [...input.files, ...toList(options.file)];
  if (content !== undefined && files.length === 0)
    throw new UsageError('`content` needs a file: add --file or "files"');
  return { prompt: input.prompt, previousReply, files, content, command, tool };
}

function hasToolCall({ files, command, tool }: DryRunInput): boolean {
  return files.length > 0 || command !== undefined || tool !== undefined;
}

/** `readline` also ends a line at U+2028, which a JSON string may contain. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let remainder = '';
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = remainder + lines[0];
    remainder = lines.pop() ?? '';
    yield* lines;
  }
  yield remainder;
}
