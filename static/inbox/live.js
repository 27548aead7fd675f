// Keeps the parts of a page that are marked data-live as the server would draw them now.
// It asks again and again rather than holding a stream, so a lost connection needs no repair.

const TIMEOUT_MS = 10000;
let latest = 0;

export function showConnection(trouble = "") {
  for (const id of ["offline", "signed-out"]) document.getElementById(id).hidden = id !== trouble;
}

// The server's answer, or null if there was none to rely on.
export async function ask(address, options) {
  try {
    const response = await fetch(address, { ...options, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const text = await response.text();
    const trouble = response.type === "opaqueredirect" ? "signed-out" : response.status >= 500 ? "offline" : "";
    showConnection(trouble);
    return trouble ? null : { status: response.status, text };
  } catch {
    showConnection("offline");
    return null;
  }
}

// `force` draws the page again even if its stamp says that nothing changed.
export async function refresh({ force = false } = {}) {
  const mine = ++latest;
  const stamp = (!force && document.querySelector("[data-stamp]")?.dataset.stamp) || "any";
  const answer = await ask(location.href, { headers: { "X-Live": stamp } });
  if (answer?.status === 410) document.dispatchEvent(new Event("live:gone"));
  if (answer?.status !== 200 || (mine < latest && !force)) return;
  const fresh = new DOMParser().parseFromString(answer.text, "text/html");
  document.dispatchEvent(new Event("live:before"));
  for (const part of fresh.querySelectorAll("[data-live]")) morph(document.getElementById(part.id), part);
  document.dispatchEvent(new Event("live:after"));
}

export async function keepFresh() {
  const seconds = document.querySelector("[data-every]").dataset.every;
  for (;;) {
    await new Promise((wake) => setTimeout(wake, seconds * (document.hidden ? 5000 : 1000)));
    await refresh();
  }
}

// Changes only what differs, so that focus, a selection, a tick or an open trace stays as it is.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  const wanted = [...fresh.childNodes].filter((node) => !isBlankBetweenRows(node));
  const ids = new Set(wanted.map((node) => node.id));
  for (const node of [...old.childNodes]) if (isBlankBetweenRows(node) || (node.id && !ids.has(node.id))) node.remove();
  const named = new Map([...old.children].filter((node) => node.id).map((node) => [node.id, node]));
  let place = old.firstChild;
  for (const node of wanted) {
    const match = node.id ? named.get(node.id) : !place?.id && place?.nodeName === node.nodeName && place;
    if (match && match === place) place = place.nextSibling;
    else old.insertBefore(match || node, place);
    if (match) morph(match, node);
  }
  while (place) {
    const next = place.nextSibling;
    place.remove();
    place = next;
  }
}

function isBlankBetweenRows(node) {
  return node.nodeType === Node.TEXT_NODE && !node.data.trim() && node.parentNode.matches("ol, tbody, aside, nav");
}
