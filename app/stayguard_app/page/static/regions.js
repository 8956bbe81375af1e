// The server draws every part of the page. This fetches parts and puts them in place.

const drawn = new Map();

/** Give the server's answer, or null if there is none. */
export async function ask(address, options = {}) {
  let answer = null;
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(30_000), ...options });
    if (response.ok) answer = await response.json();
  } catch {
    // The banner says so.
  }
  document.getElementById("offline").hidden = answer !== null;
  return answer;
}

/** Replace what has changed, and keep the focus, ticked boxes and open sections. */
export function draw(regions) {
  for (const [id, html] of Object.entries(regions)) {
    const region = document.getElementById(id);
    if (!region || drawn.get(id) === html) continue;
    drawn.set(id, html);
    const fresh = region.cloneNode(false);
    fresh.innerHTML = html;
    if (fresh.isEqualNode(region)) continue;
    const focused = region.contains(document.activeElement) && document.activeElement.id;
    const switchedOn = [...region.querySelectorAll("input:checked, details[open]")];
    region.replaceChildren(...fresh.childNodes);
    for (const old of switchedOn) {
      const element = document.getElementById(old.id);
      if (element) element[old.checked ? "checked" : "open"] = true;
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

/** Run `task` again and again: quickly while something is under way, never in a hidden tab. */
export function repeat(task) {
  let timer;
  let isRunning = false;
  const plan = () => {
    clearTimeout(timer);
    timer = setTimeout(run, document.querySelector("[data-busy]") ? 600 : 4000);
  };
  async function run() {
    if (document.hidden || isRunning) return;
    isRunning = true;
    await task();
    isRunning = false;
    plan();
  }
  document.addEventListener("visibilitychange", run);
  plan();
}
