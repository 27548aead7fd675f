// Small behaviours that the studio's templates ask for with data attributes.
import { changed, post } from "./tools.js";

const each = (selector, type, listener) =>
  document.querySelectorAll(`.sc ${selector}`).forEach((found) => found.addEventListener(type, (event) => listener(found, event)));

// A form that came back unsaved holds typed text too.
let unsaved = document.querySelector(".sc [role=alert]") !== null;
each("[data-guarded]", "input", (form, event) => {
  if (!event.target.matches("[data-unsaved-ok], [data-order]")) unsaved = true;
});
// A double click must not add a rule twice.
let sentAt = -Infinity;
each("[data-guarded]", "submit", (form, event) => {
  if (event.timeStamp - sentAt < 3000) event.preventDefault();
  else [sentAt, unsaved] = [event.timeStamp, false];
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

each("[data-confirm]", "click", (button, event) => confirm(button.dataset.confirm) || event.preventDefault());

// data-fill-NAME puts its text into the field NAME.
each("button[type=button]", "click", (button) => {
  for (const { name, value } of button.attributes) {
    if (!name.startsWith("data-fill-")) continue;
    const field = button.form.elements[name.slice("data-fill-".length)];
    field.value = value;
    changed(field);
  }
});

each("[data-another]", "click", (button) => {
  const last = button.parentElement.previousElementSibling;
  const row = last.cloneNode(true);
  row.querySelectorAll("input").forEach((input) => (input.value = ""));
  last.after(row);
  row.querySelector("input").focus();
});

each("[data-ask]", "click", async (button) => {
  const output = document.getElementById(button.dataset.answer);
  button.disabled = true;
  const answer = (await post(button.dataset.ask, new FormData(button.form))) ?? { text: button.dataset.offline, tone: "bad" };
  Object.assign(output, { hidden: false, textContent: answer.text, className: `sc-notice sc-${answer.tone ?? "plain"}` });
  button.disabled = false;
});

// In these, Enter must not save the form. While Chinese is being composed, it only picks a word.
each(":is([data-enter], [data-order])", "keydown", (input, event) => {
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  if (input.dataset.enter) document.getElementById(input.dataset.enter).click();
});
