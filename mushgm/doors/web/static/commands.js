// Sending commands. Each has an id, and the server runs an id once, so trying again is safe.

import { byId } from "./live.js";
import { forNextPage, player, post } from "./post.js";

const GIVE_UP_MS = 60_000; // After that, a roll may no longer be wanted.
const LONGEST_RETRY_MS = 4_000;

export const asPlayer = `as=${encodeURIComponent(player)}`;

// crypto.randomUUID is only for pages that came by HTTPS.
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function say(text) {
  byId("notice").textContent = text;
}

export function signedOut(goodbye) {
  if (goodbye || !forNextPage.get("goodbye")) forNextPage.set("goodbye", goodbye);
  location.reload();
}

/** Resolves to "" if it ran, to the words of its refusal, or to null if there was no telling. */
export async function run(id, line) {
  const deadline = Date.now() + GIVE_UP_MS;
  say("");
  for (let pause = 250; Date.now() < deadline; pause = Math.min(2 * pause, LONGEST_RETRY_MS)) {
    const answer = await post(`play/command?${asPlayer}`, { id, line });
    if (answer?.headers.has("Mushgm-Gone")) {
      signedOut(answer.text);
      return null;
    }
    if (answer && answer.status < 500 && answer.status !== 429) {
      say("");
      return answer.status === 200 ? JSON.parse(answer.text).refusal : refusalOf(answer);
    }
    say(answer?.status === 429 ? "Sending…" : "Not sent yet. Still trying…");
    await new Promise((wake) => setTimeout(wake, pause));
  }
  say("The server did not answer. Send it again: it will not run twice.");
  return null;
}

function refusalOf({ status, text, headers }) {
  const isOurs = headers.get("Content-Type")?.startsWith("text/plain");
  return isOurs ? text : `That was refused, with the status ${status}.`;
}
