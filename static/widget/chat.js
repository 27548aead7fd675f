// One person's conversation: what the server has said of it, and what is still to be sent. It draws nothing.

import { isTemporary, pause } from "./server.js";

const TRIES = 5; // then the shopper is asked, since a message that goes out much later may no longer be meant

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Chat {
  id = null;
  lines = new Map(); // by id: the stream and the answer to a message both bring them, in either order
  photos = new Map();
  outbox = [];
  standing = { last_id: 0, choices: [] }; // the server's last update; no line up to its `last_id` is missing
  readId = 0;
  offline = false;
  #stream = null;
  #sending = false;

  /** `on` has `change()`, `started()`, `cleared()`, and `refused(error)` for when the token or the conversation is no longer good. */
  constructor(server, update, outbox, on) {
    this.server = server;
    this.outbox = outbox;
    this.on = on;
    if (update) this.#take(update);
  }

  get lastId() {
    return Math.max(0, ...this.lines.keys());
  }

  get unread() {
    return [...this.lines.values()].filter((line) => line.id > this.readId && line.from !== "shopper").length;
  }

  get isBusy() {
    return this.outbox.some((message) => !message.failed) || this.standing.state === "working";
  }

  isOnOffer(line, choice) {
    if (this.outbox.length) return false;
    const { last_id, choices } = this.standing;
    const hasMovedOn = [...this.lines.values()].some((it) => it.from === "shopper" && it.id > Math.max(line.id, last_id));
    return !hasMovedOn && (line.id > last_id || choices.includes(choice.id));
  }

  #take(update) {
    this.id = update.conversation_id;
    this.standing = update;
    this.readId = Math.max(this.readId, update.read_id);
    for (const photo of update.photos) this.photos.set(photo.id, photo);
    this.#add(update.lines);
  }

  #add(lines) {
    for (const line of lines) if (!this.lines.has(line.id)) this.lines.set(line.id, line);
    this.outbox = this.outbox.filter((message) => !lines.some((line) => line.message_id === message.id));
  }

  /** Somebody was erased from lines that are already here, so all are fetched again. */
  #startOver(rewrites) {
    this.lines.clear();
    this.standing = { ...this.standing, last_id: 0, rewrites };
    this.on.cleared();
    this.listen();
  }

  /** Joins a conversation that was started in another tab. */
  async join() {
    const { chat } = this.id ? {} : await this.server.post("session");
    if (chat && !this.id) {
      this.#take(chat);
      this.listen();
      this.on.change();
    }
  }

  /** Only a tab that is in view listens: a browser has six connections to a server for all its tabs. */
  async listen() {
    this.#stream?.abort();
    let stream = (this.#stream = null);
    for (let failures = 0; this.id && !document.hidden && !this.server.closed && stream === this.#stream; ) {
      stream = this.#stream = new AbortController();
      let away = 0;
      try {
        away = await this.server.events(`events/${this.id}`, this.standing.last_id, stream, (update) => {
          failures = 0;
          this.offline = false;
          if (update.rewrites > (this.standing.rewrites ?? 0)) return this.#startOver(update.rewrites);
          this.#take(update);
          this.on.change();
        });
      } catch (error) {
        if (stream !== this.#stream) return;
        if (!isTemporary(error)) return this.on.refused(error);
        this.offline = failures > 0;
        this.on.change();
      }
      await pause(failures++, away);
    }
  }

  /** `said` is `{text}` or `{choice}`. It keeps its id through every resend, so the server acts on it once. */
  send(said, label, language) {
    this.outbox.push({ id: newId(), label, body: { ...said, language } });
    this.resend();
  }

  /** One at a time, and in order, beginning with any that failed before. */
  async resend() {
    for (const message of this.outbox) message.failed = false;
    this.on.change();
    if (this.#sending) return;
    this.#sending = true;
    while (this.outbox.length && !this.outbox[0].failed && !this.server.closed) await this.#deliver(this.outbox[0]);
    this.#sending = false;
  }

  discard(message) {
    this.outbox = this.outbox.filter((other) => other !== message);
    this.on.change();
  }

  async #deliver(message) {
    for (let failures = 0; this.outbox.includes(message) && !message.failed && !this.server.closed; failures++) {
      try {
        await this.#post(message);
      } catch (error) {
        if (isTemporary(error) && failures + 1 < TRIES) await pause(failures, error.retryAfter);
        else for (const waiting of this.outbox) waiting.failed = true;
        if ([401, 404].includes(error.status)) this.on.refused(error);
      }
      this.on.change();
    }
  }

  async #post(message) {
    await this.join();
    const answer = await this.server.post("messages", { ...message.body, message_id: message.id, conversation_id: this.id });
    this.#add(answer.lines);
    if (!this.id) {
      this.id = answer.conversation_id;
      this.listen();
      this.on.started();
    }
  }

  async markRead() {
    if (this.lastId <= this.readId) return;
    this.readId = this.lastId;
    for (let failures = 0; failures < TRIES && !this.server.closed; failures++) {
      try {
        return await this.server.post(`read/${this.id}`, { last_id: this.readId });
      } catch (error) {
        if (!isTemporary(error)) return;
        await pause(failures, error.retryAfter);
      }
    }
  }

  /** A busy server is asked again. It keeps the same file once. */
  async attach(file) {
    for (let failures = 0; ; failures++) {
      try {
        const photo = await this.server.post(`photos/${this.id}`, file);
        this.photos.set(photo.id, photo);
        return this.on.change();
      } catch (error) {
        if (error.status !== 503 || failures + 1 >= TRIES) throw error;
        await pause(failures, error.retryAfter);
      }
    }
  }

  picture(photo) {
    return this.server.picture(`photos/${this.id}/${photo.id}`);
  }

  rate(score, comment) {
    return this.server.post(`rating/${this.id}`, { score, comment });
  }

  end() {
    return this.server.post(`read/${this.id}`, { last_id: this.lastId, close: true });
  }
}
