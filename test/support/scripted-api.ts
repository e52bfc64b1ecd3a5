import { randomBytes } from 'node:crypto';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** One reply: text, a tool call, or several of those. */
export type Step = Part | Part[];
type Part = string | { tool: string; input: object };

export interface ApiRequest {
  model: string;
  messages: { role: string; content: unknown }[];
  tools?: unknown[];
}

export interface ScriptedApi {
  url: string;
  /** The requests that consumed a step. One with no tools, such as for a title, does so only with `includeToolless`. */
  requests: ApiRequest[];
  /** Replaces the remaining steps. */
  setScript(script: Step[]): void;
  close(): void;
}

/** A mock of the Messages API on loopback. When the script runs out, the reply is "done". */
export async function startScriptedApi(script: Step[] = [], { includeToolless = false } = {}): Promise<ScriptedApi> {
  let steps = [...script];
  const requests: ApiRequest[] = [];
  const server = createServer(async (request, response) => {
    if (request.url?.split('?')[0] !== '/v1/messages') {
      response.writeHead(request.url?.includes('count_tokens') ? 200 : 404).end('{"input_tokens":100}');
      return;
    }
    const body = (await json(request)) as ApiRequest;
    const isScripted = includeToolless || Boolean(body.tools?.length);
    if (isScripted) requests.push(body);
    writeReply(response, body.model, [(isScripted ? steps.shift() : undefined) ?? 'done'].flat());
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    setScript(nextScript) {
      steps = [...nextScript];
    },
    close: () => server.close().closeAllConnections(),
  };
}

// Random, because the CLI drops tool calls whose id a resumed conversation has already seen.
const createId = (prefix: string): string => `${prefix}_${randomBytes(8).toString('hex')}`;

function writeReply(response: ServerResponse, model: string, parts: Part[]): void {
  const send = (type: string, data: object = {}): unknown =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: 100, output_tokens: 10 };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', {
    message: { id: createId('msg'), type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage },
  });
  for (const [index, part] of parts.entries()) {
    const [block, delta] =
      typeof part === 'string'
        ? [
            { type: 'text', text: '' },
            { type: 'text_delta', text: part },
          ]
        : [
            { type: 'tool_use', id: createId('toolu'), name: part.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(part.input) },
          ];
    send('content_block_start', { index, content_block: block });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  }
  const stop_reason = parts.some((part) => typeof part !== 'string') ? 'tool_use' : 'end_turn';
  send('message_delta', { delta: { stop_reason, stop_sequence: null }, usage });
  send('message_stop');
  response.end();
}
