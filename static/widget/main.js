// Finds out who is here, from the shop's page or from a mailed link, and shows them their own chat and no other.

import { Chat } from "./chat.js";
import { Screen, setup } from "./screen.js";
import { Server, isTemporary, pause } from "./server.js";
import { clearTranscript } from "./transcript.js";

let pageOrigin = null; // set by the first message from an allowed site
let person = {}; // `who`, `shown`, and the `server` that speaks for them
let attempt = null; // the connection that is finding out who is here
let unsent = null; // `who`, and the `outbox` that they had not sent when this tab last loaded
let keptUnsent = "";
let question = ""; // asked by the page before the chat was there

const tellPage = (message) => pageOrigin && parent.postMessage(message, pageOrigin);
const otherTabs = channelToOtherTabs();
const screen = new Screen({
  look: (look) => tellPage({ type: "look", shown: person.shown, ...look }),
  close: () => tellPage({ type: "close" }),
  ended(notice) {
    // A guest gives up their token too, so that no later reply brings the chat back for the next person.
    if (person.server.authorization.startsWith("Visitor")) return identify({}, notice).catch(ignoreOvertaken);
    otherTabs.postMessage({ who: person.who, ended: true });
    begin(person.server.authorization, { ...person, chat: null }, notice);
  },
});

class Overtaken extends Error {}

function channelToOtherTabs() {
  try {
    return new BroadcastChannel(`shopclerk:${setup.widget}`);
  } catch {
    return { postMessage() {} }; // Firefox refuses one where storage is blocked
  }
}

/** Whom a token claims to name. It only decides whether the screen is cleared before the server has answered. */
function claimedBy(token) {
  try {
    const { sub, email, phone } = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return JSON.stringify([sub, email, phone]);
  } catch {
    return null;
  }
}

function seemsTheSamePerson({ shopper, visitor, follow, expected }) {
  const present = person.server?.authorization ?? "";
  if (follow) return expected === person.who;
  return shopper ? claimedBy(shopper) !== null && claimedBy(shopper) === claimedBy(present) : present === `Visitor ${visitor}`;
}

/** The server's word on a token, or its refusal. It keeps trying while the server cannot be reached. */
async function sessionFor(authorization) {
  attempt?.close();
  const server = (attempt = new Server(setup.widget, authorization));
  for (let failures = 0; !server.closed; failures++) {
    try {
      return await server.post("session");
    } catch (error) {
      if (!isTemporary(error)) return { refusal: error };
      await pause(failures, error.retryAfter);
    }
  }
  throw new Overtaken();
}

/** A frame's own storage is often blocked, so the page keeps them. */
function keepUnsent(outbox) {
  const kept = outbox.length ? { who: person.who, outbox } : {};
  if (JSON.stringify(kept) === keptUnsent) return;
  keptUnsent = JSON.stringify(kept);
  if (pageOrigin) tellPage({ type: "unsent", unsent: kept });
  else history.replaceState({ ...history.state, unsent: kept }, "");
}

function begin(authorization, session, notice) {
  person.server?.close();
  const server = new Server(setup.widget, authorization);
  person = { who: session.who, shown: session.shown, server };
  const whileOpen = (act) => (value) => server.closed || act(value);
  // They come back as failed, so the shopper decides whether they are still meant.
  const outbox = unsent?.who === session.who ? unsent.outbox.map((message) => ({ ...message, failed: true })) : [];
  const chat = new Chat(server, session.chat, outbox, {
    change: whileOpen(() => {
      keepUnsent(chat.outbox);
      screen.draw();
    }),
    started: whileOpen(() => otherTabs.postMessage({ who: session.who })),
    cleared: whileOpen(clearTranscript),
    refused: whileOpen(refused),
  });
  unsent = {};
  keepUnsent(chat.outbox);
  screen.show(chat, notice);
  chat.listen();
  if (question) screen.say(question);
  question = "";
}

/** The same person with a new token keeps their screen, and whatever they were sending. */
function carryOn(authorization, session, notice) {
  if (session.who !== person.who) return begin(authorization, session, notice);
  person.server.authorization = authorization;
  screen.chat.listen();
  screen.draw();
}

function forget(notice) {
  person.server?.close();
  person = { shown: person.shown };
  screen.show(null, notice);
}

function refused(error) {
  if (!pageOrigin) forget("link_expired");
  else if (error.status === 401) tellPage({ type: "expired" });
  else begin(person.server.authorization, { ...person, chat: null }); // the conversation was erased
}

/**
 * A page that names a shopper ends the guest's chat for good, so it cannot come back when they sign out.
 * A page that only `follow`s stores nothing, and drops its token unless it is that of the `expected` person.
 */
async function identify(claim, notice = "") {
  let { shopper, visitor, follow, expected } = claim;
  const keep = (kept) => follow || tellPage({ type: "keep", person: kept });
  if (!seemsTheSamePerson(claim)) forget();
  if (shopper) {
    const authorization = `Shopper ${String(shopper).trim().replace(/[^!-~]/g, "?")}`;
    const session = await sessionFor(authorization);
    if (session.who && (!follow || session.who === expected)) {
      keep({ who: session.who });
      return carryOn(authorization, session);
    }
    if (session.refusal) console.warn(`Shopclerk: ${session.refusal.message}`);
    if (session.refusal?.code === "token_expired") notice = "signed_out";
    keep({});
    if (session.refusal) visitor = "";
  }
  let session = visitor ? await sessionFor(`Visitor ${visitor}`) : {};
  if (!session.who) session = await sessionFor("");
  if (!session.who) return forget("failed");
  visitor = session.visitor || visitor;
  if (!shopper) keep({ who: session.who, visitor });
  carryOn(`Visitor ${visitor}`, session, notice);
}

function ignoreOvertaken(error) {
  if (!(error instanceof Overtaken)) throw error;
}

function onPageMessage({ source, origin, data }) {
  if (source !== parent || !setup.origins.includes(origin)) return;
  pageOrigin = origin;
  if (data.type === "hello") tellPage({ type: "ready" });
  if (data.type === "identify") {
    screen.pageLanguage = data.language;
    unsent ??= data.unsent;
    identify(data).catch(ignoreOvertaken);
  }
  if (data.type === "show") {
    screen.isModal = data.modal;
    screen.open(data.open, data.focus);
  }
  if (data.type === "ask") screen.chat ? screen.say(String(data.text)) : (question = String(data.text));
}

/** The token leaves the address bar, and with it the browser's history list. A reload finds it in the tab's state. */
async function openLink() {
  const token = location.hash.slice(1) || history.state?.token || "";
  unsent ??= history.state?.unsent;
  history.replaceState({ token }, "", location.pathname);
  screen.open(true, true);
  const session = await sessionFor(`Link ${token}`);
  session.who ? begin(`Link ${token}`, session) : forget("link_expired");
}

function catchUp() {
  screen.chat?.listen();
  if (!document.hidden && screen.isOpen) screen.chat?.join().catch(() => {});
}

otherTabs.onmessage = ({ data }) => {
  if (data.who !== person.who || !pageOrigin) return;
  if (data.ended) begin(person.server.authorization, { ...person, chat: null });
  else screen.chat.join().catch(() => {});
};
document.addEventListener("visibilitychange", catchUp);
addEventListener("online", catchUp);

if (parent === window) {
  document.querySelector("[data-word=welcome]").closest(".line").hidden = true; // it may promise more than a link allows
  addEventListener("hashchange", () => openLink().catch(ignoreOvertaken));
  openLink().catch(ignoreOvertaken);
} else {
  addEventListener("message", onPageMessage);
}
