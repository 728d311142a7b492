// Talking to the server, and remembering things in the browser.

const PATIENCE_MS = 10_000;

/** The answer's status, text and headers, or null if none came. */
export async function post(path, body = {}) {
  try {
    const answer = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      referrerPolicy: "strict-origin", // Under no-referrer, some browsers send no true Origin.
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return { status: answer.status, text: await answer.text(), headers: answer.headers };
  } catch {
    return null;
  }
}

/** Named values for one player. A browser that forbids storage only forgets them. */
export class Memory {
  constructor(storage, owner) {
    Object.assign(this, { storage, prefix: `${location.pathname} ${owner} ` });
  }

  get(name) {
    return this.#try((storage) => JSON.parse(storage.getItem(this.prefix + name)));
  }

  set(name, value) {
    this.#try((storage) => storage.setItem(this.prefix + name, JSON.stringify(value)));
  }

  clear() {
    this.#try((storage) => {
      for (const key of Object.keys(storage)) if (key.startsWith(this.prefix)) storage.removeItem(key);
    });
  }

  #try(use) {
    try {
      return use(window[this.storage]);
    } catch {
      return null;
    }
  }
}

export const player = document.body.dataset.player ?? "";
export const inTab = new Memory("sessionStorage", player);
export const inBrowser = new Memory("localStorage", player);
export const forNextPage = new Memory("sessionStorage", "anyone");
