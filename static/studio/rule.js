// The rule editor. `conditions` is the truth: the rows change it, and it goes to the server as JSON.
import { changed, element, post, whileTyping } from "./tools.js";

const form = document.getElementById("rule");
const words = form.dataset;
const facts = new Map(JSON.parse(document.getElementById("facts").textContent).map((fact) => [fact.name, fact]));
const conditions = stored();

function stored() {
  try {
    const known = JSON.parse(form.elements.when.value).filter((condition) => facts.has(condition.fact));
    return known.length ? known : [{}];
  } catch {
    return [{}];
  }
}

function update(condition, changes, { redraw = false } = {}) {
  Object.assign(condition, changes);
  form.elements.when.value = JSON.stringify(conditions.filter(({ fact }) => fact));
  if (redraw) draw(conditions.indexOf(condition), document.activeElement.ariaLabel);
  changed(form);
}

function draw(focusedRow, focusedLabel) {
  const rows = conditions.map(row);
  document.getElementById("conditions").replaceChildren(...rows);
  [...(rows[focusedRow]?.querySelectorAll("[aria-label]") ?? [])].find((input) => input.ariaLabel === focusedLabel)?.focus();
}

function row(condition, position) {
  const fact = facts.get(condition.fact);
  const drop = () => {
    conditions.splice(position, 1);
    update({}, {}, { redraw: true });
  };
  const controls = [factPicker(condition), ...(fact ? [operatorPicker(condition, fact), ...valueInputs(condition, fact)] : [])];
  if (conditions.length > 1) {
    controls.push(element("button", { type: "button", className: "sc-button", ariaLabel: words.drop, title: words.drop, onclick: drop }, "✕"));
  }
  if (fact?.suggestions.length) controls.push(suggestions(condition, fact));
  const joiner = element("strong", {}, position ? words.and : words.first);
  return element("div", { className: "st-clause" }, joiner, element("div", { className: "sc-row" }, ...controls));
}

function picker(label, options, chosen, choose) {
  const select = element("select", { ariaLabel: label, onchange: () => choose(select.value) });
  select.append(...options.map((option) => (Array.isArray(option) ? new Option(option[1], option[0]) : option)));
  select.value = chosen;
  return select;
}

function factPicker(condition) {
  const groups = [...Map.groupBy(facts.values(), (fact) => fact.group)].map(([label, members]) =>
    element("optgroup", { label }, ...members.map((fact) => new Option(fact.label, fact.name))),
  );
  return picker(words.fact, [["", words.choose], ...groups], condition.fact ?? "", (name) => {
    const fact = facts.get(name);
    const value = fact?.kind === "yesno" ? true : null;
    update(condition, { fact: name, op: fact?.operators[0][0], value, policy: null }, { redraw: true });
  });
}

function takesList(fact, op) {
  return fact.operators.find(([name]) => name === op)?.[2] ?? false;
}

const asList = (value) => [value ?? []].flat();

function operatorPicker(condition, fact) {
  if (fact.operators.length === 1) return element("span", {}, fact.operators[0][1]);
  return picker(words.comparison, fact.operators, condition.op, (op) => {
    const values = asList(condition.value);
    update(condition, { op, value: takesList(fact, op) ? values : (values[0] ?? null) }, { redraw: true });
  });
}

function valueInputs(condition, fact) {
  const set = (value) => update(condition, { value });
  const several = takesList(fact, condition.op);
  switch (fact.kind) {
    case "yesno":
      return [picker(words.value, [["true", words.yes], ["false", words.no]], String(condition.value), (said) => set(said === "true"))];
    case "choice":
      return [several ? ticks(condition, fact) : picker(words.value, [["", "…"], ...fact.choices], condition.value ?? "", (choice) => set(choice || null))];
    case "number":
      return numberInputs(condition, fact);
    case "date":
      return [input({ type: "date", value: condition.value ?? "" }, set)];
    default: {
      const split = (typed) => typed.split(/[,，、]/).map((part) => part.trim()).filter(Boolean);
      const properties = { type: "text", value: asList(condition.value).join(", "), placeholder: several ? words.several : "" };
      return [input(properties, (typed) => set(several ? split(typed) : typed.trim()))];
    }
  }
}

function input(properties, set) {
  return element("input", { ...properties, ariaLabel: words.value, oninput: ({ target }) => set(target.value) });
}

function numberInputs(condition, fact) {
  const number = input({ type: "number", step: "any", value: condition.value ?? "" }, (typed) =>
    update(condition, { value: typed === "" ? null : Number(typed), policy: null }),
  );
  if (!fact.limits.length) return [number];
  const source = picker(words.source, [["", words.own], ...fact.limits], condition.policy ?? "", (policy) =>
    update(condition, { policy: policy || null, value: null }, { redraw: true }),
  );
  return condition.policy ? [source] : [source, number];
}

function ticks(condition, fact) {
  const group = element("span", { className: "sc-row st-options", role: "group", ariaLabel: words.value });
  const onchange = () => update(condition, { value: [...group.querySelectorAll(":checked")].map((box) => box.value) });
  for (const [value, label] of fact.choices) {
    const box = element("input", { type: "checkbox", value, checked: asList(condition.value).includes(value), onchange });
    group.append(element("label", {}, box, label));
  }
  return group;
}

function suggestions(condition, fact) {
  const chips = fact.suggestions.slice(0, 12).map((suggestion) => {
    const value = () => (takesList(fact, condition.op) ? [...new Set([...asList(condition.value), suggestion])] : suggestion);
    const onclick = () => update(condition, { value: value() }, { redraw: true });
    return element("button", { type: "button", className: "st-fact", onclick }, suggestion);
  });
  return element("span", { className: "sc-row sc-muted st-in-use" }, words.inUse, ...chips);
}

/** A tag that the shop does not use makes a rule that never fires. */
function unseenTags() {
  const unseen = conditions.filter(({ fact }) => fact?.endsWith(".tags")).flatMap(({ fact, value }) => {
    const inUse = facts.get(fact).suggestions.map((tag) => tag.toLowerCase());
    return asList(value).filter((tag) => !inUse.includes(tag.toLowerCase()));
  });
  return unseen.length ? [element("p", { className: "sc-notice sc-warn" }, `${words.unseen} ${unseen.join(", ")}`)] : [];
}

function readBack(answer) {
  const { sentence = "", missing = [], notes = [], around = [] } = answer ?? {};
  document.getElementById("sentence").textContent = sentence;
  document.getElementById("notes").replaceChildren(...[...missing, ...notes].map((note) => element("p", {}, note)), ...unseenTags());
  const items = around.map((rule) => element("li", { value: rule.number, className: rule.mine ? "st-mine" : "" }, rule.sentence));
  document.getElementById("around").replaceChildren(...items);
}

function showReason() {
  const why = document.getElementById("why");
  why.hidden = form.elements.then.value !== "refuse" && !why.querySelector(".errorlist, .st-theirs");
}

document.getElementById("add-condition").addEventListener("click", () => draw(conditions.push({}) - 1, words.fact));
form.addEventListener("input", showReason);
form.addEventListener("input", whileTyping(() => post("read-back/", new FormData(form)), readBack));
showReason();
draw();
