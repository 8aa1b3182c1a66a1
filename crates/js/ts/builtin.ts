// Node's own modules, where the host has them. Deno and Bun have them too.

export interface NodeWorker {
  on(event: string, listener: (value: never) => void): void;
  postMessage(message: unknown): void;
  ref(): void;
  unref(): void;
  terminate(): unknown;
}

interface NodeModules {
  "node:worker_threads": { Worker: new (source: string, options: object) => NodeWorker };
  "node:os": { availableParallelism(): number };
  "node:util": Pick<typeof globalThis, "TextEncoder" | "TextDecoder">;
}

/** Unlike an import, this is left alone by bundlers. */
export function builtin<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  const host = globalThis as { process?: { getBuiltinModule?(name: Name): NodeModules[Name] } };
  return host.process?.getBuiltinModule?.(name);
}
