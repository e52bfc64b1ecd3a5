import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { CHECKOUT, type Sandbox } from '../../support/sandbox.ts';

export const MODULES_DIRECTORY: string = join(CHECKOUT, 'test/hosts/node_modules');

/** One reply of the model: a message, or a tool call. */
export type DriverStep = string | { tool: string; input: Record<string, unknown> | string };

export interface DriverOptions {
  /** Sent in one conversation. */
  prompts: string[];
  /** One step for each request; the default is "done". Tool calls run without confirmation. */
  script?: DriverStep[];
  cwd?: string;
}

/** Runs a real host against a scripted API on loopback. */
export interface HostDriver {
  /** Resolves to the requests that the API received. */
  run(sandbox: Sandbox, options: DriverOptions): Promise<{ requests: unknown[] }>;
  createShellStep(command: string): DriverStep;
  createWriteStep(path: string): DriverStep;
  createLoadStep(name: string): DriverStep;
}

export async function startServer(listener: RequestListener): Promise<{ url: string } & Disposable> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
