// The editor for a reply in every language: facts at a click, and a preview while typing.
import { changed, element, post, whileTyping } from "./tools.js";

const editor = document.querySelector("[data-wording]");
const sides = [...editor.querySelectorAll("[data-side]")];
const areas = sides.map((side) => side.querySelector("textarea"));
const order = editor.querySelector("[data-order]");
let current = areas[0];

function ask() {
  const body = new URLSearchParams({ key: editor.dataset.key, order: order?.value ?? "" });
  areas.forEach((area) => body.set(area.name, area.value));
  return post(editor.dataset.wording, body);
}

function show(answer) {
  if (order) editor.querySelector("[data-note]").textContent = answer?.note ?? "";
  sides.forEach((side, index) => showSide(side, areas[index], answer?.[side.dataset.side] ?? { faults: [editor.dataset.offline] }));
}

function showSide(side, area, { faults, corrections = {}, ...previews }) {
  const list = element("ul", { className: "errorlist" }, ...faults.map((fault) => element("li", {}, fault)));
  const mends = Object.entries(corrections).map(([wrong, right]) => {
    const onclick = () => {
      area.value = area.value.replaceAll(wrong, () => right);
      changed(area);
    };
    return element("button", { type: "button", className: "sc-button", onclick }, `${editor.dataset.use} ${right}`);
  });
  side.querySelector("[data-faults]").replaceChildren(list, ...mends);
  area.ariaInvalid = faults.length > 0;
  for (const preview of side.querySelectorAll("[data-shows]")) {
    preview.lastElementChild.textContent = previews[preview.dataset.shows] ?? "";
    preview.hidden = !previews[preview.dataset.shows];
  }
}

function replaceSelection(rewrite) {
  const { selectionStart: start, selectionEnd: end } = current;
  const text = rewrite(current.value.slice(start, end));
  current.focus();
  // Only execCommand keeps the browser's undo history.
  if (!document.execCommand("insertText", false, text)) current.setRangeText(text, start, end, "end");
  changed(current);
}

/** A copy of the text behind its box, which tints facts and conditions so that the shop's own words stand out. */
function tint(area) {
  const backdrop = element("div", { className: "st-backdrop", ariaHidden: true, lang: area.lang });
  const frame = element("div", { className: "st-tinted" }, backdrop);
  area.replaceWith(frame);
  frame.append(area);
  const mark = (part, index) => (index % 2 ? element("mark", { className: part[1] === "{" ? "st-output" : "" }, part) : part);
  const paint = () => backdrop.replaceChildren(...`${area.value}\n`.split(/(\{\{.*?\}\}|\{%.*?%\})/s).map(mark));
  area.addEventListener("input", paint);
  paint();
}

for (const area of areas) {
  tint(area);
  area.setSelectionRange(area.value.length, area.value.length);
  area.addEventListener("focus", () => (current = area));
}
for (const button of editor.querySelectorAll("[data-fact]")) {
  button.addEventListener("click", () => replaceSelection(() => `{{ ${button.dataset.fact} }}`));
}
editor.querySelector("[data-only-if]").addEventListener("change", ({ target }) => {
  const fact = target.value;
  target.value = "";
  replaceSelection((words) => `{% if ${fact} %}${words || `{{ ${fact} }}`}{% endif %}`);
});
editor.addEventListener("input", whileTyping(ask, show));
