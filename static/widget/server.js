// Calls to Shopclerk as one person. Closing it ends them all, so no late answer reaches the next person's screen.

const REQUEST_MS = 15_000;
const UPLOAD_MS = 120_000;
const SILENCE_MS = 50_000; // more than two of the server's heartbeats

export class Refusal extends Error {
  constructor(response, { code, message } = {}) {
    super(message);
    this.status = response.status;
    this.code = code;
    this.retryAfter = Number(response.headers.get("Retry-After")) || 0;
  }
}

/** Whether the same request may work later. */
export const isTemporary = (error) => !(error instanceof Refusal) || [408, 429].includes(error.status) || error.status >= 500;

/** Waits longer with each failure, and no longer once the network is back. */
export function pause(failures, seconds = 0) {
  const wait = Math.max(seconds * 1000, Math.min(400 * 2 ** failures, 15_000) * (0.5 + Math.random() / 2));
  return new Promise((resolve) => {
    const timeout = AbortSignal.timeout(Math.round(wait));
    timeout.onabort = resolve;
    addEventListener("online", resolve, { signal: timeout });
  });
}

export class Server {
  #running = new Set();
  closed = false;

  constructor(widget, authorization) {
    this.widget = widget;
    this.authorization = authorization;
  }

  close() {
    this.closed = true;
    for (const request of this.#running) request.abort();
  }

  post(path, body = {}) {
    const isFile = body instanceof Blob;
    const init = { method: "POST", body: isFile ? body : JSON.stringify(body) };
    return this.#request(path, init, isFile ? UPLOAD_MS : REQUEST_MS, (response) => response.json());
  }

  picture(path) {
    return this.#request(path, {}, UPLOAD_MS, (response) => response.blob());
  }

  /** EventSource cannot send a header, and a token must stay out of the address. Gives the seconds to stay away. */
  events(path, after, request, onEvent) {
    const read = async (response, stillAlive) => {
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let away = 0;
      for (let part, rest = ""; !(part = await reader.read()).done; stillAlive()) {
        const lines = (rest + part.value).split("\n");
        rest = lines.pop();
        for (const line of lines) if (line.startsWith("data: ")) onEvent(JSON.parse(line.slice(6)));
        for (const line of lines) if (line.startsWith("retry: ")) away = Number(line.slice(7)) / 1000;
      }
      return away;
    };
    return this.#request(path, { query: { after }, request }, SILENCE_MS, read);
  }

  async #request(path, { query, request = new AbortController(), ...init }, patience, read) {
    let timer;
    const stillAlive = () => {
      clearTimeout(timer);
      timer = setTimeout(() => request.abort(), patience);
    };
    if (this.closed) request.abort();
    this.#running.add(request);
    stillAlive();
    try {
      const address = `/api/v1/widget/${path}?${new URLSearchParams({ widget: this.widget, ...query })}`;
      const headers = this.authorization ? { Authorization: this.authorization } : {};
      const response = await fetch(address, { ...init, headers, credentials: "omit", signal: request.signal });
      if (!response.ok) throw new Refusal(response, (await response.json().catch(() => ({}))).error);
      return await read(response, stillAlive);
    } finally {
      clearTimeout(timer);
      this.#running.delete(request);
    }
  }
}
