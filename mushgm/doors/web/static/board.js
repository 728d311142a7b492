// Keeps the page up to date. The server renders everything; this only puts it in place.

const board = document.getElementById("board");
const lines = document.getElementById("lines");
const scroller = document.getElementById("scroller");
const link = document.getElementById("link");

const SILENCE_MS = 50_000; // The server pings every 20 seconds.
const LONGEST_RETRY_MS = 5_000;

let seen = lines.dataset.seen;
let source, timer;
let retryMs = 250;

function connect() {
  disconnect();
  source = new EventSource(`${lines.dataset.events}?after=${seen}`);
  // A browser gives up for good on a proxy's error page, so retrying is done here.
  source.onerror = retry;
  listen("ping", () => {});
  listen("gone", () => stop("Link revoked"));
  listen("ended", () => stop(""));
  listen("board", (event) => {
    patch(board, parse(event.data));
    showTimes(board);
    document.title = board.querySelector("h1").textContent;
  });
  listen("lines", (event) => {
    seen = event.lastEventId;
    append(parse(event.data));
  });
  timer = setTimeout(retry, SILENCE_MS);
}

function listen(name, handle) {
  source.addEventListener(name, (event) => {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
    retryMs = 250;
    showLink("Live");
    handle(event);
  });
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
}

async function retry() {
  disconnect();
  showLink("Reconnecting");
  timer = setTimeout(connect, retryMs * (1 + Math.random()));
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  const answer = await fetch(lines.dataset.events, { method: "HEAD" }).catch(() => null);
  // A proxy may answer 404 too while mushgm is down, but not with this header.
  if (answer?.status === 404 && answer.headers.has("Mushgm-Gone")) stop("Link revoked");
}

function stop(reason) {
  disconnect();
  document.removeEventListener("visibilitychange", followVisibility);
  showLink(reason);
}

// A browser allows six connections to a server, so a hidden tab gives its own back.
function followVisibility() {
  if (document.hidden) disconnect();
  else connect();
}

function showLink(text) {
  if (link.textContent !== text) link.textContent = text;
  link.classList.toggle("live", text === "Live");
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function append(fragment) {
  showTimes(fragment);
  // The scroller runs bottom to top: 0 is the newest line, and a reader above it stays put.
  const reading = scroller.scrollTop < -8;
  const fromTop = scroller.scrollHeight + scroller.scrollTop;
  lines.append(fragment);
  scroller.scrollTop = reading ? fromTop - scroller.scrollHeight : 0;
}

// Changes only what differs, so a selection or a screen reader keeps its place.
function patch(parent, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((next, index) => {
    const node = parent.childNodes[index];
    if (!node) parent.append(next);
    else if (node.isEqualNode(next)) return;
    else if (next.hasChildNodes() && node.cloneNode().isEqualNode(next.cloneNode())) patch(node, next);
    else node.replaceWith(next);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function showTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    time.textContent = time.classList.contains("ago") ? ago(when) : clock.format(when);
  }
}

const clock = new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

function ago(when) {
  const minutes = Math.floor((Date.now() - when) / 60_000);
  if (minutes < 1) return "just now";
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

showTimes(document);
setInterval(() => showTimes(board), 20_000);
if (lines.dataset.events) {
  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
}
