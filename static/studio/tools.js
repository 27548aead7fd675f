// What the studio's scripts share.

/** An element with these properties and children. Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The JSON answer, or null if there is none, as when the session has ended. */
export async function post(url, body) {
  const headers = { "X-CSRFToken": document.querySelector(".sc [name=csrfmiddlewaretoken]").value };
  try {
    const response = await fetch(url, { method: "POST", body, headers });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/** A function to call on every keystroke: it asks once the typing pauses, and shows only the newest answer. */
export function whileTyping(ask, show) {
  let timer, newest = 0;
  const run = async (number) => {
    const answer = await ask();
    if (number === newest) show(answer);
  };
  run(newest);
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, 250, ++newest);
  };
}

export function changed(input) {
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
