// What both live pages share. The server renders everything; this only puts it in place.

const SILENCE_MS = 50_000; // The server pings every 20 seconds.
const LONGEST_RETRY_MS = 5_000;
const LINES_KEPT = 2_000;

export const byId = (id) => document.getElementById(id);

/** An event stream that comes back by itself, and asks for whatever it missed. */
export class Stream {
  #source;
  #timer;
  #retryMs = 250;

  /** `on` has a handler for each event. `on.gone(text)` is called if the server will never answer. */
  constructor(url, seen, on) {
    Object.assign(this, { url, seen, on: { ping() {}, ...on, lines: inBatches(on.lines) } });
  }

  get #address() {
    return `${this.url}${this.url.includes("?") ? "&" : "?"}after=${this.seen}`;
  }

  get isOpen() {
    return this.#source?.readyState === EventSource.OPEN;
  }

  connect() {
    this.close();
    const source = (this.#source = new EventSource(this.#address));
    // A browser gives up for good on a proxy's error page, so retrying is done here.
    source.onerror = () => this.#retry();
    for (const [name, handle] of Object.entries(this.on)) {
      source.addEventListener(name, (event) => {
        this.#wait(SILENCE_MS, () => this.#retry());
        this.#retryMs = 250;
        this.seen = event.lastEventId || this.seen;
        showStatus("Live");
        handle(event.data);
      });
    }
    this.#wait(SILENCE_MS, () => this.#retry());
  }

  close(status) {
    clearTimeout(this.#timer);
    this.#source?.close();
    if (status !== undefined) showStatus(status);
  }

  #wait(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  async #retry() {
    this.close("Reconnecting");
    this.#wait(this.#retryMs * (1 + Math.random()), () => this.connect());
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    // An event stream is not told why it failed. A proxy may refuse too, but not with this header.
    const answer = await fetch(this.#address, { method: "HEAD" }).catch(() => null);
    if (answer?.headers.has("Mushgm-Gone")) this.on.gone("");
  }
}

/** A burst of lines is laid out once. A message does the waiting, as a hidden tab's timers crawl. */
function inBatches(handle) {
  const { port1, port2 } = new MessageChannel();
  const waiting = [];
  port1.onmessage = () => handle(waiting.splice(0).join(""));
  return (html) => waiting.push(html) === 1 && port2.postMessage(null);
}

function showStatus(text) {
  const status = byId("link");
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("live", text === "Live");
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  showTimes(template.content);
  return template.content;
}

// The scroller runs bottom to top: 0 is the newest line, and a reader above it stays put.
export const isReadingBack = () => byId("scroller").scrollTop < -8;

export function append(fragment) {
  const [scroller, lines] = [byId("scroller"), byId("lines")];
  if (isReadingBack()) {
    const fromTop = scroller.scrollHeight + scroller.scrollTop;
    lines.append(fragment);
    scroller.scrollTop = fromTop - scroller.scrollHeight;
    return;
  }
  lines.append(fragment);
  for (let extra = lines.childElementCount - LINES_KEPT; extra > 0; extra--) {
    while (lines.firstChild !== lines.firstElementChild) lines.firstChild.remove();
    lines.firstChild.remove();
    byId("earlier").hidden = false;
  }
  scroller.scrollTop = 0;
}

/** Changes only what differs, so a selection, the focus or a screen reader keeps its place. */
export function patch(parent, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((next, index) => {
    const node = parent.childNodes[index];
    if (!node) return parent.append(next);
    if (node.nodeName === "DETAILS" && next.nodeName === "DETAILS") next.open = node.open;
    if (node.isEqualNode(next)) return;
    if (next.hasChildNodes() && node.cloneNode().isEqualNode(next.cloneNode())) patch(node, next);
    else node.replaceWith(next);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

const HOURS = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const clock = new Intl.DateTimeFormat([], { ...HOURS, timeZoneName: "short" });
const calendar = new Intl.DateTimeFormat([], { year: "numeric", month: "short", day: "numeric", timeZoneName: "short" });

/** The server writes times in UTC. This puts them in the reader's zone. */
export function showTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    if (time.classList.contains("ago")) time.textContent = ago(when);
    else time.textContent = (time.classList.contains("date") ? calendar : clock).format(when);
  }
}

function ago(when) {
  const minutes = Math.floor((Date.now() - when) / 60_000);
  if (minutes < 1) return "just now";
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`;
}

showTimes(document);
setInterval(() => showTimes(byId("board")), 20_000);
