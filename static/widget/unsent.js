// Messages that are not yet sent outlast a reload of the page. They stay in this tab, for one person at a time.

const slot = (widget) => `shopclerk:unsent:${widget}`;

/** They come back as failed, so the shopper decides whether they are still meant. */
export function unsentOf(widget, who) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(slot(widget)));
    return kept?.who === who ? kept.outbox.map((message) => ({ ...message, failed: true })) : [];
  } catch {
    return []; // storage is blocked
  }
}

export function keepUnsent(widget, who, outbox) {
  try {
    if (outbox.length) sessionStorage.setItem(slot(widget), JSON.stringify({ who, outbox }));
    else sessionStorage.removeItem(slot(widget));
  } catch {
    // storage is blocked
  }
}
