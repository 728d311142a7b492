import { forNextPage, post } from "./post.js";

const form = document.querySelector("form");
const problem = document.getElementById("problem");
let waiting = false;

problem.textContent ||= forNextPage.get("goodbye") ?? "";
forNextPage.clear();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (waiting) return;
  waiting = true;
  problem.textContent = "";
  const { name = "", secret = "" } = Object.fromEntries(new FormData(form));
  const answer = await post("play/sign-in", { way: event.submitter.value, name, secret });
  waiting = false;
  if (answer?.status === 200) location.replace("play");
  else if (answer?.headers.get("Content-Type")?.startsWith("text/plain")) problem.textContent = answer.text;
  else problem.textContent = "The server did not answer. Try again.";
});
for (const button of form.querySelectorAll("button")) button.disabled = false;
