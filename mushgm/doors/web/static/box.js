// The box that takes commands and poses. Its text leaves only once the server has run it.

import { newId, run, say } from "./commands.js";
import { byId } from "./live.js";
import { inBrowser, inTab } from "./post.js";

const HISTORY_KEPT = 100;
const PREFIXES = { say: "say ", pose: "pose ", emit: "@emit ", ooc: "ooc ", command: "" };
const HOLDS_PASSWORD = /^\s*(@\s*pass|(connect|create) (\S+|"[^"]+") \S*[^\s.!?]\s*$)/i;
const SMILEY = /^[:;]-?[()DP](\s|$)/;
const BARE_ROLL = /^roll \d*d\d/;

const form = byId("box");
const [text, mode, send] = [byId("text"), byId("mode"), byId("send")];
const words = form.dataset.words.split(" "); // The commands that start with a letter.

let unconfirmed = null; // {id, typed, line}: it may or may not have run.
let isSending = false;
let sendsAgain = false;
const history = inTab.get("history") ?? [];
let recalled = null; // {index, draft}

/** Whether it is plainly a command, so that a page is never said aloud for want of a click. */
function isCommand(typed) {
  if (mode.value === "command" || /^[+＋@\\]/.test(typed)) return true;
  if (HOLDS_PASSWORD.test(typed) || BARE_ROLL.test(typed)) return true;
  if (/^[:;]/.test(typed)) return mode.value !== "ooc" && !SMILEY.test(typed);
  if (/^["“]/.test(typed)) return mode.value === "say";
  const [first] = typed.split(/[\s/]/, 1);
  if (words.includes(typed) || /^(who|WHO|QUIT)$/.test(typed)) return true;
  if (/^(say|pose|ooc|page|whisper)$/.test(first) && words.includes(first)) return true;
  return words.includes(first.toLowerCase()) && /^[^\n.!?]*=/.test(typed);
}

function lineFor(typed) {
  if (isCommand(typed)) return typed;
  return mode.value === "pose" && /^['’,]/.test(typed) ? `;${typed}` : PREFIXES[mode.value] + typed;
}

function changed() {
  const typed = text.value.trim();
  send.textContent = isCommand(typed) ? "Run" : mode.selectedOptions[0].textContent;
  text.placeholder = mode.selectedOptions[0].dataset.hint;
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight + 2}px`;
  const isSafe = !HOLDS_PASSWORD.test(typed) && !HOLDS_PASSWORD.test(unconfirmed?.typed ?? "");
  const kept = { text: isSafe ? text.value : "", mode: mode.value, unconfirmed: isSafe ? unconfirmed : null };
  inTab.set("box", kept);
  inBrowser.set("box", kept); // A phone may throw the whole tab away.
}

async function submit() {
  const typed = text.value;
  if (isSending) sendsAgain = typed !== unconfirmed.typed;
  if (isSending || !typed.trim()) return;
  const line = lineFor(typed.trim());
  if (unconfirmed?.line !== line) unconfirmed = { id: newId(), typed, line };
  await confirm();
}

async function confirm() {
  const { id, typed, line } = unconfirmed;
  isSending = true;
  unconfirmed.at = Date.now();
  changed();
  byId("scroller").scrollTop = 0;
  const refusal = await run(id, line);
  isSending = false;
  if (refusal !== null) {
    unconfirmed = null;
    remember(typed);
    // Whatever was typed meanwhile stays.
    if (!refusal && text.value.startsWith(typed)) text.setRangeText("", 0, typed.length);
    if (refusal) say(refusal);
    if (refusal && text.value === typed && isCommand(typed) && typed.length < 80) text.select();
    changed();
  }
  const goesOn = sendsAgain && refusal === "";
  sendsAgain = false;
  if (goesOn) await submit();
}

function remember(typed) {
  recalled = null;
  if (HOLDS_PASSWORD.test(typed) || history.at(-1) === typed) return;
  history.push(typed);
  history.splice(0, history.length - HISTORY_KEPT);
  inTab.set("history", history);
}

function recall(step) {
  recalled ??= { index: history.length, draft: text.value };
  recalled.index = Math.max(0, Math.min(history.length, recalled.index + step));
  text.value = history[recalled.index] ?? recalled.draft;
  if (recalled.index === history.length) recalled = null;
  changed();
}

text.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || event.altKey) return;
  // On a phone, Enter is the only way to start a paragraph.
  const enterSends = event.ctrlKey || event.metaKey || !matchMedia("(pointer: coarse)").matches;
  if (event.key === "Enter" && enterSends) submit();
  else if (event.key === "ArrowUp" && (recalled || text.selectionEnd === 0)) recall(-1);
  else if (event.key === "ArrowDown" && recalled) recall(1);
  else return;
  event.preventDefault();
});
text.addEventListener("input", () => {
  recalled = null;
  changed();
});
mode.addEventListener("change", changed);
byId("previous").addEventListener("click", () => recall(recalled?.index === 0 ? history.length : -1));
// Taking the focus would close a phone's keyboard.
for (const button of form.querySelectorAll("button")) {
  button.addEventListener("mousedown", (event) => event.preventDefault());
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

const kept = inTab.get("box") ?? inBrowser.get("box");
if (kept) {
  text.value ||= kept.text; // On a slow link, typing may have begun before this script came.
  unconfirmed = kept.unconfirmed;
  if ([...mode.options].some((option) => option.value === kept.mode)) mode.value = kept.mode;
}
send.disabled = false;
changed();
if (unconfirmed && Date.now() - unconfirmed.at < 60_000) confirm();
