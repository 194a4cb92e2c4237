// Shows what a change would do to the facts, and makes it only if the space is still as it was then.

import { call } from "./api.js";
import { useCall } from "./loading.js";
import { Changes, count, Field, Loaded, Problem, submitted, words } from "./parts.js";
import { html, useLayoutEffect, useRef, useState } from "./vendor/htm-preact.js";

export const ACTOR = "explorer";
const SHOWN_ROLES = 8;

/** `onDone` gets the reply. */
export function Preview({ title, rpc, request, onDone, onClose }) {
  const dialog = useRef();
  const [sending, setSending] = useState({});
  const trial = useCall(rpc, { ...request, change: { dryRun: true } });
  useLayoutEffect(() => dialog.current.showModal(), []);

  const confirm = submitted(({ reason }) => {
    setSending({ busy: true });
    const change = { actor: ACTOR, reason, expectedRevision: trial.data.revision };
    call(rpc, { ...request, change }).then(onDone, (error) => {
      const isStale = error.reason === "STALE";
      if (isStale) trial.reload();
      setSending({ error: isStale ? { message: "The space changed meanwhile, so this is a new preview. Confirm it again." } : error });
    });
  });

  return html`<dialog ref=${dialog} onclose=${onClose} aria-labelledby="preview-title">
    <form onSubmit=${confirm}>
      <h2 id="preview-title">${title}</h2>
      <${Loaded} from=${trial}>${({ effect = {} }) => html`<${Effect} ...${effect} />`}<//>
      ${sending.error && html`<${Problem} error=${sending.error} />`}
      <label>Reason, for the log <${Field} name="reason" /></label>
      <div class="actions">
        <button type="button" onClick=${() => dialog.current.close()}>Cancel</button>
        <button class="primary" disabled=${!trial.data || trial.error || trial.busy || sending.busy}>Confirm</button>
      </div>
    </form>
  </dialog>`;
}

function Effect({ added = [], removed = [], addedCount = 0, removedCount = 0 }) {
  if (!addedCount && !removedCount) return html`<p>No fact would change. The decision would be recorded.</p>`;
  const changes = [...removed.map((fact) => ({ fact })), ...added.map((fact) => ({ fact, added: true }))];
  const isCut = changes.length < addedCount + removedCount;
  return html`<p>It would remove ${count(removedCount, "fact")} and add ${addedCount}${isCut && ", among them these"}:</p>
    <${Changes} changes=${changes} Line=${WithRoles} />`;
}

/** A merge changes who takes part, and not the source's words. */
function WithRoles({ fact: { text, valid, participants } }) {
  const roles = participants.slice(0, SHOWN_ROLES).map(({ role, name }) => html`<span>${words(role)}: <bdi>${name}</bdi></span>`);
  return html`<bdi>${text}</bdi> <span class="period">${valid.text}</span><small class="roles">${roles}</small>`;
}
