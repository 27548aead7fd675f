// Shopclerk's loader: a button, and the chat in a frame. See docs/widget.md.
(() => {
  const script = document.currentScript, options = script.dataset;
  if (window.Shopclerk) return;
  const home = new URL(script.src).origin, key = `shopclerk:${options.widget}`;
  const phone = matchMedia("(max-width: 520px), (max-height: 480px)");
  const make = (tag, parent, more) => parent.appendChild(Object.assign(document.createElement(tag), more));

  // A shadow root keeps the page's styles out. The stylesheet shows it once it has loaded.
  const host = document.createElement("shopclerk-chat"), root = host.attachShadow({ mode: "open" });
  make("link", root, { rel: "stylesheet", href: new URL("loader.css", script.src) });
  const box = make("div", root, { hidden: true });
  const button = make("button", box, { type: "button" }), badge = make("span", button, { hidden: true });
  const frame = make("iframe", box, { src: `${home}/widget/frame/${options.widget}` });

  // Where storage is blocked, what it would hold lasts as long as the page.
  const memory = {};
  const recall = (store) => {
    try { return JSON.parse(window[store].getItem(key)) || {}; } catch { return memory[store] || {}; }
  };
  const keep = (store, value) => {
    memory[store] = value;
    try { window[store].setItem(key, JSON.stringify(value)); } catch {}
  };
  const keepInTab = (values) => keep("sessionStorage", { ...recall("sessionStorage"), ...values });

  let shopper = options.shopper, ready, look = {}, asked = 0;
  let open = !phone.matches && !!recall("sessionStorage").open;
  const tell = (message) => ready && frame.contentWindow.postMessage(message, home);

  // A page that is not new may hold the token of somebody who has left. It follows whoever was here last.
  async function identify(follow) {
    const turn = ++asked;
    if (options.shopperUrl) {
      const fresh = await fetch(options.shopperUrl, { cache: "no-store" }).then((got) => got.json()).catch(() => ({}));
      if (turn !== asked) return;
      shopper = fresh?.token;
    }
    const { visitor, who } = recall("localStorage");
    const language = options.language || document.documentElement.lang || navigator.language;
    tell({ type: "identify", shopper, visitor, language, follow, expected: who, unsent: recall("sessionStorage").unsent });
  }

  function draw() {
    box.className = look.shown ? (open ? "shown open" : "shown") : "";
    button.ariaExpanded = open;
    button.ariaLabel = open ? look.close : look.open;
    badge.hidden = open || !look.unread;
    badge.textContent = look.unread > 9 ? "9+" : look.unread;
  }

  function show(wanted, focus = true) {
    open = wanted;
    keepInTab({ open });
    draw();
    if (focus) (open ? frame : button).focus();
    tell({ type: "show", open, focus, modal: phone.matches });
  }

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== home) return;
    if (data.type === "ready") {
      ready = true;
      identify(performance.getEntriesByType("navigation")[0]?.type === "back_forward");
      tell({ type: "show", open });
    } else if (data.type === "look") {
      look = data;
      frame.title = look.title;
      box.style.setProperty("--colour", look.colour);
      box.style.setProperty("--on-colour", look.onColour);
      draw();
    } else if (data.type === "keep") keep("localStorage", data.person);
    else if (data.type === "unsent") keepInTab({ unsent: data.unsent });
    else if (data.type === "expired") identify(true);
    else if (data.type === "close") show(false);
  });
  frame.onload = () => frame.contentWindow.postMessage({ type: "hello" }, home);
  button.onclick = (event) => event.detail > 1 || show(!open);
  addEventListener("storage", (event) => (event.key ?? key) === key && identify(true));
  addEventListener("pageshow", (event) => event.persisted && identify(true));

  window.Shopclerk = {
    open: () => show(true),
    close: () => show(false),
    ask(text) { show(true); tell({ type: "ask", text }); },
    identify(token) { shopper = token; identify(false); },
    signOut() { shopper = ""; keep("localStorage", {}); identify(false); },
  };
  const mount = () => { document.body.append(host); dispatchEvent(new Event("shopclerk:ready")); };
  document.body ? mount() : addEventListener("DOMContentLoaded", mount);
})();
