// The pages work as plain forms. This adds the review's progress, confirmations, and the chat's scrolling.

async function followProgress(panel) {
  const [text, bar] = panel.children;
  for (;;) {
    const response = await fetch(panel.dataset.progress).catch(() => null);
    if (response?.redirected) return location.reload(); // signed out meanwhile
    if (response?.ok) {
      const { stage, done, total } = await response.json();
      // Not reload(): this page may be the answer to a publish that was refused.
      if (stage === "done" || stage === "failed") return location.replace(panel.dataset.then);
      text.textContent = panel.dataset[stage].replace("{done}", done.toLocaleString()).replace("{total}", total.toLocaleString());
      if (total) Object.assign(bar, { max: total, value: done });
    }
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

document.querySelectorAll("[data-progress]").forEach(followProgress);

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault());
}

for (const log of document.querySelectorAll(".rl-log")) log.scrollTop = log.scrollHeight;
