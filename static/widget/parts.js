// The pieces of the transcript. Whatever a shopper, a shop or an agent wrote goes in as text, never as HTML.

const LINK = /https?:\/\/[\w\-.~:/?#[\]@!$&()*+,;=%]+/gi;
const PROGRESS = { unpaid: 0, paid: 1, on_hold: 1, packing: 2, partly_shipped: 3, shipped: 3, delivered: 4 };

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

export function button(className, onClick, ...children) {
  const made = Object.assign(element("button", className, ...children), { type: "button" });
  // The answer may put a new button under the pointer before the second click of a double click.
  made.onclick = (event) => event.detail > 1 || onClick();
  return made;
}

function link(href, ...children) {
  return Object.assign(element("a", "", ...children), { href, target: "_blank", rel: "noopener noreferrer" });
}

/** Only web addresses become links, and each shows where it leads. */
function withLinks(text) {
  const parts = [];
  let from = 0;
  for (const match of text.matchAll(LINK)) {
    const address = match[0].replace(match[0].includes("(") ? /[.,;:!?]+$/ : /[.,;:!?)\]]+$/, "");
    if (!isPlainAddress(address)) continue;
    parts.push(text.slice(from, match.index), link(address, address));
    from = match.index + address.length;
  }
  return [...parts, text.slice(from)];
}

function isPlainAddress(address) {
  try {
    const { protocol, username } = new URL(address);
    return /^https?:$/.test(protocol) && !username; // https://shop.example@elsewhere.example leads elsewhere
  } catch {
    return false;
  }
}

function row(className, start, end) {
  return element("span", `row ${className}`, element("span", "", ...start), element("span", "", end));
}

function parcelParts({ carrier, tracking_number, url, event }) {
  const number = isPlainAddress(url) ? link(url, tracking_number) : tracking_number;
  return [row("parcel", [carrier], number), event && element("small", "latest", event)];
}

function cardParts(card) {
  const progress = element("span", "progress", ...[1, 2, 3, 4].map((step) => element("i", step <= PROGRESS[card.status] ? "on" : "")));
  const items = card.items.map((item) => row("item", [item.name, item.options && element("small", "", item.options)], `×${item.quantity}`));
  const parcels = card.parcels.filter((parcel) => parcel.tracking_number).flatMap(parcelParts);
  return [
    row("top", [card.number], element("span", `status ${card.status}`, card.status_label)),
    !card.choice && card.status in PROGRESS && progress,
    ...items,
    card.more_items && row("item", ["…"], `+${card.more_items}`),
    ...(card.choice ? [] : parcels),
    row("total", [card.placed_on], card.total),
  ];
}

function choiceButton(choice, press, className, ...children) {
  const made = button(className, () => press(choice), ...children);
  made.dataset.choice = choice.id;
  return made;
}

export function lineElement(line, speaker, time, press) {
  const { cards = [], choices = [] } = line;
  const asCard = (card) => {
    const choice = choices.find(({ id }) => id === card.choice);
    return choice ? choiceButton(choice, press, "card", ...cardParts(card)) : element("div", "card", ...cardParts(card));
  };
  const plain = choices.filter(({ id }) => !cards.some((card) => card.choice === id));
  const bubble = element("p", "bubble", ...(line.from === "shopper" ? [line.text] : withLinks(line.text)));
  Object.assign(bubble, { dir: "auto", title: time });
  return element(
    "div",
    `line ${line.from}`,
    element("span", "speaker", speaker),
    line.text && bubble,
    ...cards.map(asCard),
    plain.length && element("div", "choices", ...plain.map((choice) => choiceButton(choice, press, "", choice.label))),
  );
}

export function photoElement(photo, description, picture) {
  const image = Object.assign(new Image(photo.width, photo.height), { alt: description });
  picture.then((blob) => {
    image.onload = () => URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(blob);
  }, () => {});
  return element("div", "line shopper photo", image);
}

export function waitingElement(message, words, resend, discard) {
  const actions = [button("", resend, words.resend), button("", discard, words.discard)];
  const failure = message.failed && Object.assign(element("p", "failure", words.not_sent, ...actions), { role: "alert" });
  return element("div", "line shopper waiting", element("p", "bubble", message.label), failure);
}
