// Keeps the list of lines on the screen equal to the chat's. A line that is drawn stays, so it is read aloud once.

import { lineElement, photoElement, waitingElement } from "./parts.js";

const scroller = document.getElementById("scroller");
const list = document.getElementById("lines");
const outbox = document.getElementById("outbox");
const drawn = new Map();
let drawnOutbox = "";
let followed = {}; // where the last automatic scroll ended

export function clearTranscript() {
  drawn.clear();
  drawnOutbox = "";
  list.replaceChildren();
  outbox.replaceChildren();
}

/** To the end, but not past the start of `line`. */
export function scrollToEnd(line = null) {
  scroller.scrollTop = line ? line.offsetTop - 12 : scroller.scrollHeight;
  followed = { line, top: scroller.scrollTop };
}

/** Follows the conversation, unless the shopper has scrolled away to read. A long answer is shown from its start. */
export function keepingPlace(change) {
  const isUnmoved = scroller.scrollTop === followed.top;
  const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60;
  const known = list.childElementCount;
  change();
  const isWhole = followed.line?.offsetTop > scroller.scrollTop + 12;
  if (isUnmoved || wasAtEnd) scrollToEnd(list.children[known] ?? (isUnmoved && !isWhole ? followed.line : null));
}

export function drawTranscript(chat, words, press) {
  const lines = [...chat.lines.values()].map((line) => ({ key: line.id, place: line.id, line }));
  const photos = [...chat.photos.values()].map((photo) => ({ key: photo.id, place: photo.after + 0.5, photo }));
  let previous = null;
  for (const { key, line, photo } of [...lines, ...photos].sort((a, b) => a.place - b.place)) {
    if (!drawn.has(key)) {
      drawn.set(key, line ? newLine(line, words, press) : photoElement(photo, words.photo, chat.picture(photo)));
      previous ? previous.after(drawn.get(key)) : list.prepend(drawn.get(key));
    }
    previous = drawn.get(key);
    for (const button of previous.querySelectorAll("[data-choice]")) {
      button.disabled = !chat.isOnOffer(line, { id: button.dataset.choice });
    }
  }
  drawOutbox(chat, words);
}

function newLine(line, words, press) {
  const time = new Date(line.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  return lineElement(line, line.author || words[`from_${line.from}`], time, press);
}

function drawOutbox(chat, words) {
  const now = JSON.stringify(chat.outbox);
  if (now === drawnOutbox) return;
  drawnOutbox = now;
  outbox.replaceChildren(...chat.outbox.map((message) => waitingElement(message, words, () => chat.resend(), () => chat.discard(message))));
}
