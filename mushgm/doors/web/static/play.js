// The play page: its stream, its two panes, and signing out.

import { noticeBoard, noticeLines, update } from "./attention.js";
import "./box.js";
import "./buttons.js";
import { asPlayer, say, signedOut } from "./commands.js";
import { Stream, append, byId, parse, patch } from "./live.js";
import { inBrowser, inTab, post } from "./post.js";

let hasLines = false;

const stream = new Stream(`play/events?${asPlayer}`, 0, {
  lines(html) {
    const fragment = parse(html);
    fragment.querySelectorAll(".line.note .text").forEach(makeLink);
    noticeLines(fragment, !hasLines);
    append(fragment);
    // Turned on only now, or a screen reader would read out the whole scrollback.
    if (!hasLines) setTimeout(() => byId("lines").setAttribute("aria-live", "polite"));
    hasLines = true;
  },
  board(html) {
    const fragment = parse(html);
    const hadFocus = document.activeElement.closest("#board, #next");
    for (const part of ["where", "board", "next"]) {
      patch(byId(part), fragment.querySelector(`[data-part=${part}]`));
    }
    // A pressed button often goes. The keyboard should not be sent back to the top of the page.
    if (hadFocus && document.activeElement === document.body) hadFocus.focus({ preventScroll: true });
    noticeBoard(document.querySelector("h1").textContent, byId("next").querySelector(".turn")?.textContent);
  },
  elsewhere: () => stream.close("Paused: open in other tabs"),
  gone(goodbye) {
    stream.close("");
    signedOut(goodbye);
  },
});
stream.connect();

/** A scene's link can be clicked. Whatever its text says, it leads only to this server. */
function makeLink(text) {
  const [address, path] = text.textContent.match(/https?:\S+\/(scene\/[0-9a-f]{32})$/) ?? [];
  if (!address) return;
  const link = Object.assign(document.createElement("a"), { href: path, target: "_blank", textContent: address });
  text.replaceChildren(text.textContent.slice(0, -address.length), link);
}

// A phone that has slept may hold a stream that is dead, and not know it.
let hiddenAt = 0;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (!stream.isOpen || Date.now() - hiddenAt > 10_000) stream.connect();
});
addEventListener("online", () => stream.connect());
addEventListener("focus", () => stream.isOpen || stream.connect());

function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const tab of byId("panes").children) tab.setAttribute("aria-pressed", tab.value === pane);
  update();
}
for (const tab of byId("panes").children) tab.addEventListener("click", () => showPane(tab.value));
document.addEventListener("commanded", () => {
  showPane("log");
  byId("scroller").scrollTop = 0;
});

// Safari lays the keyboard over the page, where others make the page shorter.
function fitAboveKeyboard() {
  if (visualViewport.scale > 1.01) return;
  document.body.style.height = `${visualViewport.height}px`;
  scrollTo(0, 0);
}
visualViewport.addEventListener("resize", fitAboveKeyboard);

byId("sign-out").addEventListener("click", async () => {
  stream.close();
  if ((await post("play/sign-out"))?.status !== 200) {
    say("The server did not answer, so you are still signed in.");
    return stream.connect();
  }
  inTab.clear();
  inBrowser.clear();
  location.reload();
});
