import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative, resolve, sep } from "node:path";

const DIST = resolve(import.meta.dirname, "../../../dist");
/** Deep, and with a space, to show that the site does not care where it lies. */
const FOLDER = "/some/sub%20folder/";
/** Like the plainest of hosts, this one knows few types. */
const TYPES: Record<string, string | undefined> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Every file of the built site, by its path in it. */
function builtFiles(): Map<string, Buffer> {
  const entries = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(DIST, path).replaceAll(sep, "/"), readFileSync(path)]));
}

export interface Host {
  url: string;
  /** What it serves, which a test may change. */
  files: Map<string, Buffer>;
  /** The path of each request so far. */
  requests: string[];
  /** Whether it redirects `page.html` to `page`, as Cloudflare Pages does. */
  dropsHtml: boolean;
  stop: () => void;
}

/** Serves the built site from a subfolder, on a free port of this machine alone. */
export async function startHost(): Promise<Host> {
  const server = createServer(({ url = "" }, response) => {
    const path = url.startsWith(FOLDER) ? url.slice(FOLDER.length).replace(/\?.*/, "") : "elsewhere";
    host.requests.push(path);
    if (host.dropsHtml && path.endsWith(".html")) {
      response.writeHead(308, { location: FOLDER + path.replace(/(index)?\.html$/, "") }).end();
      return;
    }
    const name = host.dropsHtml && host.files.has(`${path}.html`) ? `${path}.html` : path || "index.html";
    const file = host.files.get(name);
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host: Host = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    files: builtFiles(),
    requests: [],
    dropsHtml: false,
    stop: () => server.close().closeAllConnections(),
  };
  return host;
}
