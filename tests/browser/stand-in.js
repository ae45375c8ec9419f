// A proxy on loopback between the browser and the server. It puts the pages under a path prefix,
// and can hold, refuse or fail the calls to the API.

import { EventEmitter, once } from "node:events";
import http from "node:http";

/** The quote must survive the shell, in the command that the page copies. */
const PREFIX = "/it's/prefixed";

export class StandIn extends EventEmitter {
  #port;
  #server = http.createServer((request, response) => this.#serve(request, response));
  /** What to do with a call to the API: "pass", "hold", "refuse" or "fail". */
  #treatment = "pass";
  #held = new Set();

  constructor(port) {
    super();
    this.#port = port;
  }

  /** Returns the address of the playground. */
  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.#server.address().port}${PREFIX}/`;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** Whether any call was made to fail, which the browser then logs. */
  hasFailed = false;

  /** From now on, and for the calls that are held. */
  treat(treatment) {
    this.#treatment = treatment;
    this.hasFailed ||= treatment === "refuse" || treatment === "fail";
    const held = [...this.#held];
    this.#held.clear();
    for (const serve of held) serve();
  }

  /** Waits until exactly `count` calls are held, whose callers are still there. */
  async holds(count) {
    while (this.#held.size !== count) await once(this, "change");
  }

  #hold(request, response) {
    const serve = () => this.#serve(request, response);
    this.#held.add(serve);
    this.emit("change");
    // Reading the body lets Node.js notice that the caller has left.
    request.body ??= request.toArray().catch(() => []);
    response.on("close", () => this.#held.delete(serve) && this.emit("change"));
  }

  async #serve(request, response) {
    const url = request.url.replace("%27", "'");
    if (!url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    // A seed makes each new puzzle the same in every run.
    const path = url.slice(PREFIX.length).replace(/generate\?(?!.*seed=)/, "$&seed=test&");
    const treatment = /^\/(kakuro|battleship)/.test(path) ? this.#treatment : "pass";
    if (treatment === "hold") return this.#hold(request, response);
    if (treatment === "refuse") return response.destroy();
    if (treatment === "fail") return response.writeHead(502).end("<h1>Bad Gateway</h1>");
    const { method, headers } = request;
    const body = await (request.body ?? request.toArray().catch(() => []));
    http
      .request({ host: "127.0.0.1", port: this.#port, method, headers, path }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      )
      .on("error", () => response.destroy())
      .end(Buffer.concat(body));
  }
}
