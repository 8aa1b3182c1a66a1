// Serves the one build in dist/ as plain files, at the root of a site and in a sub-folder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const ROOT = new URL("http://127.0.0.1:4181/");
export const SUBFOLDER = new URL("course/week-3/", ROOT);

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export default async function serve(): Promise<() => void> {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "/", ROOT).pathname.replace(SUBFOLDER.pathname, "/");
    const file = join(import.meta.dirname, "../dist", path === "/" ? "index.html" : path);
    readFile(file).then(
      (bytes) =>
        response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(Number(ROOT.port), ROOT.hostname), "listening");
  return () => void server.close();
}
