// Saves as the host types, and shows the server's checks. It decides nothing.

import { ask, draw, repeat } from "./regions.js";

const PAUSE_MS = 300;
const MARGIN_PX = 56;
const KEPT_FIELDS = ["text", "seen", "based_on", "sends", "tab", "turn"];

export function startEditor(form) {
  const fields = form.elements;
  const [text, send, marks, saved] = ["text", "send", "marks", "saved"].map((id) =>
    document.getElementById(id),
  );
  const query = new URLSearchParams({ id: form.dataset.thread });
  const storageKey = `unsaved ${form.dataset.thread}`;
  let isUnsaved = "unsaved" in form.dataset;
  let phase = "editing"; // Then "preparing" a button's request, then "leaving".
  let warnings = null;
  let queue = Promise.resolve();
  let timer;

  // Until the server has a text, the tab keeps it through a reload.
  function remember() {
    const values = KEPT_FIELDS.map((name) => fields[name].value);
    try {
      if (isUnsaved) sessionStorage.setItem(storageKey, JSON.stringify(values));
      else sessionStorage.removeItem(storageKey);
    } catch {
      // Storage is switched off or full; the server's copy remains.
    }
  }

  function recall() {
    try {
      const values = JSON.parse(sessionStorage.getItem(storageKey));
      if (!values || values[0].trim() === text.value.trim()) return false;
      KEPT_FIELDS.forEach((name, place) => (fields[name].value = values[place]));
      return true;
    } catch {
      return false;
    }
  }

  function post(options) {
    const body = new URLSearchParams(new FormData(form));
    body.set("do", isUnsaved ? "save" : "look");
    return ask(`checks?${query}`, { method: "POST", body, ...options });
  }

  async function exchange() {
    if (phase === "leaving") return;
    const turn = fields.turn.value;
    const answer = await post();
    if (turn !== fields.turn.value || phase === "leaving") return; // It is about an older text.
    if (answer) show(answer);
    if (isUnsaved) saved.textContent = saved.dataset.unsaved;
  }

  function show(answer) {
    if ("inFlight" in form.dataset && !answer.is_in_flight) return location.reload();
    const { marks: marked, ...regions } = answer.regions;
    const top = form.getBoundingClientRect().top;
    draw(regions);
    // A conversation that grows must not push the editor from under the host's hands.
    if (top < innerHeight) scrollBy(0, form.getBoundingClientRect().top - top);
    marks.innerHTML = marked;
    fields.based_on.value = answer.based_on ?? "";
    send.disabled = !answer.can_send;
    warnings = answer.warnings;
    if (isUnsaved && answer.is_saved) {
      isUnsaved = false;
      saved.textContent = saved.dataset.saved;
    }
    remember();
  }

  // One request at a time, so that each knows the draft that the last one made.
  function check() {
    clearTimeout(timer);
    queue = queue.then(exchange);
    return queue;
  }

  function edited() {
    isUnsaved = true;
    fields.turn.value = Number(fields.turn.value) + 1;
    marks.textContent = text.value;
    saved.textContent = "";
    for (const box of form.querySelectorAll("input:checked")) box.checked = false;
    remember();
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  }

  async function press(button) {
    if (phase !== "editing") return;
    phase = "preparing";
    const [known, pressed] = [warnings ?? [], fields.shown.value];
    const wasUnsaved = isUnsaved;
    if (wasUnsaved) await check();
    // What the save has only just brought up was not on the screen when the host decided.
    const hasNews = wasUnsaved && warnings?.some((each) => !known.includes(each));
    const isHeld = send.disabled || isUnsaved || hasNews;
    if (button === send && (isHeld || !form.reportValidity())) {
      phase = "editing";
      document.getElementById("checks").scrollIntoView({ block: "nearest" });
      return;
    }
    phase = "leaving";
    isUnsaved = false; // The form itself carries the text.
    remember();
    fields.shown.value = pressed;
    button.setAttribute("aria-busy", "true");
    text.readOnly = true;
    const verb = { type: "hidden", name: "do", value: button.value };
    form.append(Object.assign(document.createElement("input"), verb));
    form.submit();
  }

  text.addEventListener("input", edited);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isWish = document.activeElement === fields.wish && event.submitter.value === "save";
    press(isWish ? fields.redraft : event.submitter);
  });
  form.addEventListener("click", (event) => {
    if (!event.target.closest("[data-discard]")) return;
    isUnsaved = false;
    remember();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    if (event.target.closest("a") || event.target === fields.wish) return;
    event.preventDefault();
    if (getComputedStyle(send).pointerEvents !== "none") press(send);
  });
  addEventListener("pagehide", () => isUnsaved && post({ keepalive: true }));

  if (recall()) edited();
  else remember();
  repeat(check);
  // The page is drawn from the last sync, so that it opens at once; this brings it up to date.
  fetch(`read?${query}`, { method: "POST" }).then(check, check);

  // Bring the buttons into sight, but never at the cost of the guest's last words.
  const last = [...document.querySelectorAll("#conversation > .messages > .guest")].at(-1) ?? form;
  const wanted = send.getBoundingClientRect().bottom + MARGIN_PX - innerHeight;
  if (wanted > 0) scrollBy(0, Math.min(wanted, last.getBoundingClientRect().top - MARGIN_PX));
}
