// Live updates and shortcuts. Every form also works without this.

import { startEditor } from "./editor.js";
import { ask, draw, repeat } from "./regions.js";

document.documentElement.classList.add("scripted");

// A page that the back button brings out of memory shows a past that may have been acted on.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A refused form comes back as a page. Reloading it must not press the button again.
history.replaceState(null, "");

// However slow the double click, its second half must not answer the next guest.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".final")) event.preventDefault();
});

if (document.getElementById("deliveries")) {
  repeat(async () => draw((await ask(`pulse${location.search}`))?.regions ?? {}));
}

const form = document.getElementById("reply");
if (form) startEditor(form);

function moveInInbox(step) {
  const rows = [...document.querySelectorAll("main #due .row")];
  const place = rows.indexOf(document.activeElement);
  rows[place < 0 ? 0 : place + step]?.focus();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.repeat) return;
  if (event.target.matches("textarea, input:not([type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "D" && !event.shiftKey) return; // Caps Lock must not dismiss a thread.
  const target = [...document.querySelectorAll("[data-key]")].find(
    (element) => element.dataset.key === event.key,
  );
  if (target?.matches("textarea")) {
    event.preventDefault();
    target.focus();
    target.setSelectionRange(target.value.length, target.value.length);
  } else if (target) {
    if (getComputedStyle(target).pointerEvents !== "none") target.click();
  } else if (event.key === "j" || event.key === "k") {
    moveInInbox(event.key === "j" ? 1 : -1);
  }
});
