// The queue and the lists of requests.
import { keepFresh } from "./live.js";

const title = document.title;
const bulk = document.getElementById("bulk");
const all = document.getElementById("all");

function update() {
  const waiting = Number(document.querySelector("[data-count]")?.dataset.count);
  document.title = waiting ? `(${waiting}) ${title}` : title;
  if (!all) return;
  const boxes = [...bulk.querySelectorAll("[name=id]")];
  const ticked = boxes.filter((box) => box.checked).length;
  all.checked = ticked > 0 && ticked === boxes.length;
  all.indeterminate = ticked > 0 && !all.checked;
  for (const button of bulk.querySelectorAll("[name=step]")) button.disabled = !ticked;
}

all?.addEventListener("change", () => {
  for (const box of bulk.querySelectorAll("[name=id]")) box.checked = all.checked;
});
bulk?.addEventListener("change", update);
document.querySelector("[role=search].sc-row")?.addEventListener("change", (event) => event.currentTarget.submit());
document.addEventListener("live:after", update);
update();
keepFresh();
