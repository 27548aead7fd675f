// Adds a row to the shifts or the holidays.
for (const button of document.querySelectorAll("[data-add]")) {
  button.addEventListener("click", () => {
    const section = button.closest("section");
    const template = section.querySelector("template");
    const count = section.querySelector("[name$=TOTAL_FORMS]");
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", count.value++));
    template.previousElementSibling.querySelector("input").focus();
  });
}
