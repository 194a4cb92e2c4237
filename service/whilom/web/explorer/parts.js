// The small pieces that several views share. Users' text only ever becomes a text node.

import { LATEST, linkTo } from "./route.js";
import { html } from "./vendor/htm-preact.js";

export const words = (label) => label.replaceAll("_", " ");
export const count = (number, noun) => `${Number(number ?? 0).toLocaleString("en")} ${noun}${number == 1 ? "" : "s"}`;
const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** What a form's fields hold, for its submit handler. */
export const submitted = (use) => (event) => {
  event.preventDefault();
  use(Object.fromEntries([...new FormData(event.currentTarget)].map(([name, value]) => [name, value.trim()])));
};

export const Problem = ({ error }) => html`<p class="problem" role="alert">${sentence(error.message)}</p>`;

/** Shows its children, a function of the data, once there is any. */
export function Loaded({ from, children }) {
  return html`<div class="loaded" aria-busy=${String(from.busy)}>
    ${from.error && html`<${Problem} error=${from.error} />`}
    ${from.data ? children(from.data) : !from.error && html`<p class="quiet">Loading…</p>`}
  </div>`;
}

export const Empty = ({ title, children }) => html`<div class="empty"><h3>${title}</h3><p>${children}</p></div>`;

export const More = ({ of }) => of.more && html`<button class="more" onClick=${of.more}>Show more</button>`;

export function Page({ title, lead, children }) {
  return html`<div class="page">
    <header><h1 dir="auto">${title}</h1>${lead && html`<p class="quiet">${lead}</p>`}</header>
    ${children}
  </div>`;
}

export const EntityLink = ({ id, name, at }) => html`<a dir="auto" href=${linkTo("entity", { about: id, ...at })}>${name}</a>`;

/** It leads to what the revision changed. */
export const RevisionLink = ({ number }) =>
  html`<a href=${linkTo("diff", { from: `r${number - 1}`, to: `r${number}` })}>r${number}</a>`;

export const FactLine = ({ fact }) =>
  html`<a dir="auto" href=${linkTo("fact", { id: fact.id, ...LATEST })}>${fact.text}</a> <span class="period">${fact.valid.text}</span>`;

/** The participant that the most facts name, if there is just one or `ties` will do. */
export function commonest(facts, { ties }) {
  const groups = Map.groupBy(facts.flatMap((fact) => fact.participants), (each) => each.entityId);
  const [first, second] = [...groups.values()].sort((one, other) => other.length - one.length);
  return ties || first?.length !== second?.length ? first?.[0] : undefined;
}

/** The facts that a change adds and removes. */
export function Changes({ changes, Line = FactLine }) {
  return html`<ul class="changes">
    ${changes.map(
      ({ added, fact }) => html`<li class=${added ? "added" : "removed"}>
        <span class="sign" role="img" aria-label=${added ? "added" : "removed"}>${added ? "+" : "−"}</span>
        <span><${Line} fact=${fact} /></span>
      </li>`,
    )}
  </ul>`;
}

/** Who said something, and when. */
export function Byline({ speaker, time, source, children }) {
  return html`<p class="byline">
    ${speaker && html`<bdi class="speaker">${speaker}</bdi>`}
    <span>${time?.slice(0, 16).replace("T", " ")}</span>
    <code>${source}</code>
    ${children}
  </p>`;
}

export function Backlog({ of: { unread, failed } = {} }) {
  if (!unread && !failed) return null;
  const missing = [unread && `${count(unread, "episode")} not read yet`, failed && `${count(failed, "episode")} failed`];
  return html`<p class="note">${missing.filter(Boolean).join(", and ")}. <a href=${linkTo("queue")}>See the queue</a></p>`;
}

/** A text box that keeps what is being typed while the page around it is drawn again. */
export const Field = ({ value = "", ...rest }) =>
  html`<input key=${value} defaultValue=${value} autocomplete="off" dir="auto" ...${rest} />`;
