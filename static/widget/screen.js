// The chat's window: it draws the chat that it is given, and turns what the shopper does into calls on it.

import { button } from "./parts.js";
import { clearTranscript, drawTranscript, keepingPlace, scrollToEnd } from "./transcript.js";

const byId = (id) => document.getElementById(id);
export const setup = JSON.parse(byId("setup").textContent);
const text = byId("text");
const rating = byId("rating");
const PHOTO_FAULTS = { too_large: "photo_too_large", not_an_image: "photo_unreadable", too_many_photos: "photo_too_many" };

/** White or near black, whichever reads better on the shop's colour. */
function inkOn(colour) {
  const linear = (at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.2 ? "#101014" : "#ffffff";
}

/** The language of a tag such as zh-CN. For one that the chat does not speak, it is the first. */
function languageOf(tag) {
  const code = String(tag).toLowerCase().split(/[-_]/)[0];
  const codes = Object.keys(setup.tags);
  return codes.includes(code) ? code : codes[0];
}

export class Screen {
  chat = null;
  isOpen = false;
  isModal = false;
  pageLanguage = navigator.language;
  #language = null;
  #notice = "";
  #isEnding = false;
  #hasAnsweredRating = false;

  /** `on` has `look(look)`, `close()` and `ended(notice)`. */
  constructor(on) {
    this.on = on;
    this.onColour = inkOn(setup.colour);
    document.documentElement.style.setProperty("--colour", setup.colour);
    document.documentElement.style.setProperty("--on-colour", this.onColour);
    document.documentElement.classList.toggle("pale", this.onColour !== "#ffffff");
    this.#wireComposer();
    this.#wireRating();
    byId("close").onclick = on.close;
    byId("end").onclick = (event) => event.detail > 1 || this.#askToEnd();
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("resize", () => scrollToEnd());
  }

  get words() {
    return setup.words[this.#language];
  }

  /** Nothing of the last chat stays, not even a half-typed message. */
  show(chat, notice = "") {
    if (this.chat) text.value = "";
    this.chat = chat;
    this.#notice = notice;
    this.#isEnding = this.#hasAnsweredRating = false;
    rating.reset();
    clearTranscript();
    this.draw();
    scrollToEnd();
  }

  open(isOpen, focus) {
    this.isOpen = isOpen;
    this.draw();
    if (isOpen) scrollToEnd();
    if (isOpen && focus) this.#focus();
  }

  /** On a touch screen, focus in the text box would cover the chat with the keyboard. */
  #focus() {
    (matchMedia("(pointer: coarse)").matches ? byId("scroller") : text).focus({ preventScroll: true });
  }

  say(message) {
    this.#send({ text: message }, message);
  }

  #send(said, label) {
    this.#notice = "";
    this.#isEnding = false;
    this.chat?.send(said, label, this.#language);
    scrollToEnd();
  }

  #tell(notice) {
    this.#notice = notice;
    this.draw();
    scrollToEnd();
  }

  draw() {
    const { chat } = this;
    this.#speak(chat?.standing.language ?? languageOf(this.pageLanguage));
    const { words } = this;
    const standing = chat?.standing ?? {};
    keepingPlace(() => {
      if (chat) drawTranscript(chat, words, (choice) => this.#press(choice));
      const waitsForStaff = standing.state === "human";
      write("presence", words[standing.staffed ? "with_staff" : waitsForStaff ? "waiting_for_staff" : "with_assistant"]);
      write("trouble", chat?.offline ? words.offline : "");
      write("notice", words[this.#notice] ?? "");
      byId("suggestions").hidden = !chat || chat.lines.size + chat.outbox.length > 0;
      byId("typing").hidden = !chat?.isBusy || waitsForStaff;
      byId("attach").hidden = !standing.may_attach;
      byId("end").hidden = !chat?.id;
      byId("send").disabled = !chat;
      text.inputMode = standing.asking_for === "code" ? "numeric" : "text";
      const hasEnded = standing.has_ended && standing.last_id === chat.lastId && !chat.outbox.length;
      rating.hidden = !(this.#isEnding || (hasEnded && !this.#hasAnsweredRating));
    });
    if (this.isOpen && !document.hidden) chat?.markRead();
    const unread = chat?.unread ?? 0;
    const open = unread ? `${words.open} (${words.unread}: ${unread})` : words.open;
    this.on.look({ unread, open, close: words.close, title: document.title, colour: setup.colour, onColour: this.onColour });
  }

  #speak(language) {
    if (language === this.#language) return;
    this.#language = language;
    const { words } = this;
    document.documentElement.lang = setup.tags[language];
    document.title = byId("title").textContent = setup.title || words.title;
    for (const each of document.querySelectorAll("[data-word]")) each.textContent = words[each.dataset.word];
    for (const each of document.querySelectorAll("[data-label]")) {
      each.ariaLabel = words[each.dataset.label];
      if (each.matches("textarea")) each.placeholder = each.ariaLabel;
    }
    const suggestions = words.suggestions.split("\n").filter((line) => line.trim());
    const suggest = (line) => button("", () => { this.say(line); this.#focus(); }, line);
    byId("suggestions").replaceChildren(...suggestions.map(suggest));
  }

  #press(choice) {
    this.#send({ choice: choice.id }, choice.label);
    this.#focus();
  }

  #onKey(event) {
    if (isComposing(event)) return;
    if (event.key === "Escape") this.on.close();
    if (event.key !== "Tab" || !this.isModal) return;
    // The chat covers the page, so the focus must not wander behind it.
    const [first, last] = [byId("end").hidden ? byId("close") : byId("end"), byId("send")];
    if (document.activeElement === (event.shiftKey ? first : last)) {
      event.preventDefault();
      (event.shiftKey ? last : first).focus();
    }
  }

  #wireComposer() {
    const fit = () => keepingPlace(() => {
      text.style.height = "auto";
      text.style.height = `${text.scrollHeight}px`;
    });
    text.oninput = fit;
    text.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      byId("composer").requestSubmit();
    };
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      const message = text.value.replace(/\p{Surrogate}/gu, "").trim();
      if (!this.chat || !/[^\p{C}\p{Z}\uFE0F]/u.test(message)) return;
      if ([...message].length > text.dataset.longest) return this.#tell("too_long");
      text.value = "";
      fit();
      text.focus();
      this.say(message);
    };
    byId("attach").onclick = () => byId("file").click();
    byId("file").onchange = ({ target }) => {
      this.#attach([...target.files]);
      target.value = "";
    };
  }

  async #attach(files) {
    const { chat } = this;
    let fault = "";
    this.#tell("photo_sending");
    for (const file of files) {
      if (file.size > setup.photoBytes) fault = PHOTO_FAULTS.too_large;
      else await chat.attach(file).catch((error) => (fault = PHOTO_FAULTS[error.code] ?? "failed"));
    }
    if (chat === this.chat) this.#tell(fault);
  }

  #wireRating() {
    const save = () => this.chat.rate(Number(rating.elements.score.value), rating.elements.comment.value);
    // The stars count at once: many will never press Send.
    rating.onchange = ({ target }) => {
      if (target.name === "score") save().catch(() => this.#tell("failed"));
      scrollToEnd();
    };
    rating.onsubmit = (event) => {
      event.preventDefault();
      save().then(() => this.#afterRating("rate_thanks"), () => this.#tell("failed"));
    };
    byId("skip").onclick = () => this.#afterRating("");
  }

  #askToEnd() {
    if (this.chat.standing.rated || this.#hasAnsweredRating || this.#isEnding) return this.#end("");
    this.#isEnding = true;
    this.#tell("");
    rating.querySelector("input").focus();
  }

  #afterRating(notice) {
    this.#hasAnsweredRating = true;
    this.#isEnding ? this.#end(notice) : this.#tell(notice);
    this.#focus();
  }

  #end(notice) {
    const { chat } = this;
    chat.end().then(() => chat === this.chat && this.on.ended(notice), () => this.#tell("failed"));
  }
}

/** Safari ends the composition first, and marks its Enter only with the key code 229. */
const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** A live region is read aloud whenever it is written to. */
function write(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}
