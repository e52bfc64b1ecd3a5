import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ApiRequest, ScriptedApi, Step } from '../../support/scripted-api.ts';

type ChatRequest = ApiRequest & { stream?: boolean };

/** A Chat Completions API on loopback. Each request that declares tools consumes one step; the default is "done". */
export async function startChatCompletionsApi(script: Step[]): Promise<ScriptedApi> {
  const steps = [...script];
  const requests: ApiRequest[] = [];
  const server = createServer(async (request, response) => {
    if (!request.url?.endsWith('/chat/completions')) {
      response.writeHead(404).end();
      return;
    }
    const body = (await json(request)) as ChatRequest;
    let step: Step | undefined;
    if (body.tools?.length) {
      requests.push(body);
      step = steps.shift();
    }
    sendCompletion(response, body, step ?? 'done');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

function sendCompletion(response: ServerResponse, { model, stream }: ChatRequest, step: Step): void {
  const parts = [step].flat();
  const toolCalls = parts
    .filter((part) => typeof part !== 'string')
    .map(({ tool, input }, index) => ({
      index,
      id: `call_${randomUUID()}`,
      type: 'function',
      function: { name: tool, arguments: JSON.stringify(input) },
    }));
  const hasToolCalls = toolCalls.length > 0;
  const message = {
    role: 'assistant',
    content: parts.filter((part) => typeof part === 'string').join('') || null,
    tool_calls: hasToolCalls ? toolCalls : undefined,
  };
  const completion = JSON.stringify({
    id: randomUUID(),
    object: stream ? 'chat.completion.chunk' : 'chat.completion',
    created: 0,
    model,
    choices: [
      { index: 0, [stream ? 'delta' : 'message']: message, finish_reason: hasToolCalls ? 'tool_calls' : 'stop' },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  });
  response.writeHead(200, { 'content-type': stream ? 'text/event-stream' : 'application/json' });
  response.end(stream ? `data: ${completion}\n\ndata: [DONE]\n\n` : completion);
}
