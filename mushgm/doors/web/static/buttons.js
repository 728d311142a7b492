// The board's buttons. Each stands for a command, which may have blanks to fill in first.

import { newId, run, say } from "./commands.js";
import { byId } from "./live.js";

const dialog = byId("dialog");
const form = dialog.querySelector("form");

let unconfirmed = null; // {id, line}
let isSending = false;
let pattern = "";

async function press(line) {
  if (isSending) return null;
  if (unconfirmed?.line !== line) unconfirmed = { id: newId(), line };
  isSending = true;
  const refusal = await run(unconfirmed.id, line);
  isSending = false;
  if (refusal !== null) unconfirmed = null;
  if (refusal === "") document.dispatchEvent(new Event("commanded"));
  return refusal;
}

function filledIn() {
  const values = new FormData(form);
  // A blank that is left empty at the end takes its "=" or "," with it.
  const isEmpty = (name) => values.get(name)?.trim() === "";
  const used = pattern.replace(/\s*[=,]\s*\{(\w+)\}$/, (ending, name) => (isEmpty(name) ? "" : ending));
  return used.replace(/\{(\w+)\}/g, (blank, name) => values.get(name)?.trim() ?? blank).trim();
}

function openForm(button) {
  pattern = button.dataset.command;
  byId("dialog-title").textContent = button.dataset.label;
  byId("dialog-problem").textContent = "";
  byId("fields").replaceChildren(...JSON.parse(button.dataset.fields).map(fieldFor));
  byId("preview").textContent = filledIn();
  dialog.showModal();
}

function fieldFor(field) {
  const kind = field.choices.length ? "select" : field.long ? "textarea" : "input";
  const input = document.createElement(kind);
  if (kind === "select" && field.optional) input.append(new Option("None", ""));
  input.append(...field.choices.map((choice) => new Option(choice, choice)));
  Object.assign(input, { name: field.name, id: `field-${field.name}`, required: !field.optional });
  if (field.default || kind !== "select") input.value = field.default;
  if (kind === "input") input.autocomplete = "off";
  // A phone's number pad has no minus, so it is only for numbers that start above zero.
  if (field.number && Number(field.default) > 0) input.inputMode = "numeric";
  const label = Object.assign(document.createElement("label"), { htmlFor: input.id, textContent: field.label });
  const row = Object.assign(document.createElement("p"), { className: field.number || field.choices.length ? "" : "wide" });
  row.append(label, input);
  return row;
}

function closeMenu() {
  const menu = byId("menu");
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}

document.addEventListener("keydown", (event) => event.key === "Escape" && byId("menu")?.open && closeMenu());
document.addEventListener("click", async (event) => {
  const button = event.target.closest("button[data-command]");
  const menu = byId("menu");
  if (menu?.open && (button || !menu.contains(event.target))) closeMenu();
  // The second click of a double one would land on whatever button comes next.
  if (!button || event.detail > 1) return;
  if (button.dataset.fields) return openForm(button);
  const refusal = await press(button.dataset.command);
  if (refusal) say(refusal);
});

form.addEventListener("input", () => (byId("preview").textContent = filledIn()));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const refusal = await press(filledIn());
  if (refusal === "") dialog.close();
  else byId("dialog-problem").textContent = refusal ?? "Not sent yet.";
});
byId("dialog-cancel").addEventListener("click", () => dialog.close());
// The button that opened it may have gone, and the keyboard should not go back to the top.
dialog.addEventListener("close", () => document.activeElement.closest("main") || byId("next").focus());
