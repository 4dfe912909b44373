// OpenHands marks none of these texts as its own, so only their first words show it.
const opensWith =
  (...openings: readonly string[]) =>
  (text: string): boolean =>
    openings.some((opening) => text.startsWith(opening));

/** What it says in the user's place: to a question in a headless run, after an error, for a critic or for a goal. */
const isNudge = opensWith(
  "Please continue on whatever approach you think is suitable.\n",
  "Please continue working on the task on whatever approach you think is suitable.\n",
  "Let's get back on track. If you experienced errors before,",
  "The task appears incomplete (iteration ",
  "The goal is NOT yet complete (audit iteration ",
  "Resuming a goal that was paused or interrupted.",
  "Your previous response was blocked by the model's content filter.",
);

/** Its complaint about a call in the text of a reply. */
const BAD_CALL =
  /^(Parameter '[^'\n]{0,200}' is (not allowed for function|expected to be)|Missing required parameters for function '|Function '[^'\n]{0,200}' not found in available tools)/;

export function isHarnessPrompt(text: string): boolean {
  return isNudge(text) || BAD_CALL.test(text);
}

export const isHarnessReply = opensWith("ACP error: ", "I received your image, but the currently selected model (");
