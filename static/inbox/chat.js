// An agent's side of a conversation.
// What they send waits in an outbox that outlasts a reload, and goes out one at a time until the server has answered.
// Each message has an id, so one that is sent twice is kept once.
import { ask, keepFresh, refresh } from "./live.js";

const RETRY_MS = 1000;
const byId = (id) => document.getElementById(id);
const chat = byId("chat"), scroller = byId("scroller"), composer = byId("composer");
const box = composer?.elements.text;
const slot = `inbox:${chat.dataset.user}:${chat.dataset.act}`;
const kept = JSON.parse(sessionStorage.getItem(slot)) ?? { outbox: [], draft: "", mode: "reply" };
let sending = false, wasAtTheEnd = true;

function remember() {
  if (composer) Object.assign(kept, { draft: box.value, mode: composer.elements.do.value });
  if (kept.outbox.length || kept.draft) sessionStorage.setItem(slot, JSON.stringify(kept));
  else sessionStorage.removeItem(slot);
}

function post(address, fields) {
  // The token changes when the agent signs in again in another tab, and the cookie has the new one.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? chat.querySelector("[name=csrfmiddlewaretoken]").value;
  return ask(address, { method: "POST", headers: { "X-CSRFToken": token }, body: new URLSearchParams(fields) });
}

function say(refusal) {
  Object.assign(byId("refusal"), { textContent: refusal, hidden: !refusal });
}

function reasonIn(answer) {
  return answer.text.startsWith("{") ? JSON.parse(answer.text).error : chat.dataset.failed;
}

function drawOutbox() {
  const lines = kept.outbox.filter((item) => item.text).map((item) => {
    const line = Object.assign(document.createElement("li"), { className: `in-line in-unsent in-${item.do === "note" ? "note" : "staff"}` });
    line.append(
      Object.assign(document.createElement("p"), { className: "in-bubble sc-typed", textContent: item.text }),
      Object.assign(document.createElement("p"), { className: "in-by", textContent: chat.dataset.sending }),
    );
    return line;
  });
  byId("outbox").replaceChildren(...lines);
}

function toTheEnd() {
  scroller.scrollTop = scroller.scrollHeight;
}

function send(item) {
  const message_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  kept.outbox.push({ ...item, message_id, seen: byId("head").dataset.last });
  say("");
  remember();
  drawOutbox();
  toTheEnd();
  drain();
}

async function drain() {
  if (sending) return;
  sending = true;
  while (kept.outbox.length) {
    const answer = await post(chat.dataset.act, kept.outbox[0]);
    if (!answer) {
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      continue;
    }
    const item = kept.outbox.shift();
    if (answer.status !== 200) giveBack(item, reasonIn(answer));
    remember();
    await refresh({ force: true });
    drawOutbox();
  }
  sending = false;
}

// A refused note comes back as a note: it must never end up in a reply.
function giveBack(item, reason) {
  say(reason);
  if (!item.text) return;
  box.value = [box.value, item.text].filter(Boolean).join("\n");
  if (item.do === "note") composer.elements.do.value = "note";
}

async function review(button) {
  const verdict = button.ariaPressed === "true" ? "" : button.value;
  const answer = await post(button.parentElement.dataset.review, { verdict });
  if (answer && answer.status !== 200) say(reasonIn(answer));
  await refresh({ force: true });
}

document.addEventListener("click", ({ target }) => {
  const action = target.closest("[data-do]"), verdict = target.closest("[data-review] button");
  if (action && (!action.dataset.confirm || confirm(action.dataset.confirm))) send({ do: action.dataset.do });
  if (verdict) review(verdict);
});
document.addEventListener("submit", (event) => {
  if (event.target.id !== "contact") return;
  event.preventDefault();
  send({ do: "contact", ...Object.fromEntries(new FormData(event.target)) });
  byId("edit-contact").open = false;
});
byId("side").addEventListener("toggle", ({ target }) => target.open && target.querySelector("form")?.reset(), true);
document.addEventListener("live:before", () => {
  wasAtTheEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
});
document.addEventListener("live:after", () => wasAtTheEnd && toTheEnd());
// The page is left, not emptied: its title and the browser's Back button would still show who it was.
document.addEventListener("live:gone", () => {
  kept.outbox = [];
  if (box) box.value = "";
  remember();
  location.replace(chat.dataset.gone);
});

if (composer) {
  box.value = kept.draft;
  composer.elements.do.value = kept.mode;
  composer.addEventListener("input", remember);
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value.trim();
    box.value = "";
    if (text) send({ do: composer.elements.do.value, text });
  });
  box.addEventListener("keydown", (event) => {
    // With a Chinese input method, Enter picks a word. Safari marks that only by the key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  byId("saved")?.addEventListener("change", ({ target }) => {
    box.setRangeText(target.value, box.selectionStart, box.selectionEnd, "end");
    target.value = "";
    box.focus();
    remember();
  });
}
drawOutbox();
toTheEnd();
drain();
keepFresh();
