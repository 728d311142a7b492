// The page of a scene's link, which can only be watched.

import { Stream, append, byId, parse, patch } from "./live.js";

const { events, seen } = byId("lines").dataset;

const stream = new Stream(events, seen, {
  lines: (html) => append(parse(html)),
  board(html) {
    patch(byId("board"), parse(html));
    document.title = document.querySelector("h1").textContent;
  },
  reload: () => location.reload(),
  ended: () => stop(""),
  gone() {
    stop("Link revoked");
    byId("export").hidden = byId("earlier").hidden = true;
  },
});

function stop(status) {
  stream.close(status);
  document.removeEventListener("visibilitychange", followVisibility);
}

// A browser allows six connections to a server, so a hidden tab gives its own back.
function followVisibility() {
  if (document.hidden) stream.close();
  else stream.connect();
}

document.addEventListener("visibilitychange", followVisibility);
followVisibility();
