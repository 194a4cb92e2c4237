// The frame around every view: navigation, the theme, and signing in.

import { credential } from "./api.js";
import { Empty, Page, Problem, submitted } from "./parts.js";
import { adjust, hashOf, linkTo, useRoute } from "./route.js";
import { html, render, useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "./vendor/htm-preact.js";
import { Diff } from "./views/diff.js";
import { Entity } from "./views/entity.js";
import { Explore } from "./views/explore.js";
import { Fact } from "./views/fact.js";
import { Hierarchy } from "./views/hierarchy.js";
import { Log } from "./views/log.js";
import { Queue } from "./views/queue.js";
import { Conflicts, Duplicates } from "./views/review.js";
import { Spaces } from "./views/spaces.js";

const MENU = { explore: Explore, hierarchy: Hierarchy, log: Log, conflicts: Conflicts, duplicates: Duplicates, queue: Queue };
const VIEWS = new Map(Object.entries({ ...MENU, entity: Entity, fact: Fact, diff: Diff, spaces: Spaces }));
const NEEDED = new Map(Object.entries({ entity: "about", fact: "id" }));
const UNDER = { entity: "explore", fact: "explore", diff: "log" };

function App() {
  const route = useRoute();
  const [theme, switchTheme] = useTheme();
  const [refused, setRefused] = useState(null);
  const main = useRef();
  const isWhole = !NEEDED.has(route.view) || route[NEEDED.get(route.view)];
  const View = route.space ? (isWhole && VIEWS.get(route.view)) || Unknown : Spaces;
  const place = JSON.stringify([route.view, route.space, route.about, route.id]);

  useLayoutEffect(() => {
    const refuse = ({ detail }) => setRefused({ message: credential.get() && detail });
    addEventListener("unauthenticated", refuse);
  }, []);
  useLayoutEffect(() => {
    if (!route.ticket) return;
    credential.setTicket(route.ticket);
    setRefused(null);
    adjust({ ticket: "" });
  }, [route.ticket]);
  useEffect(() => {
    document.title = [route.space && View.name, route.space, "Whilom"].filter(Boolean).join(" · ");
    main.current.focus();
    main.current.scrollTo(0, 0);
  }, [place]);

  function signOut() {
    credential.forget();
    setRefused({});
  }

  return html`<nav aria-label="Views">
      <a class="brand" href=${linkTo("explore")}><img src="icon.svg" alt="" />Whilom</a>
      <a class="space" href=${hashOf({ view: "spaces", space: route.space })} title="Choose a space">
        <small>Space</small><bdi>${route.space ?? "none chosen"}</bdi>
      </a>
      ${route.space && Object.entries(MENU).map(([view, { name }]) => {
        const current = (UNDER[route.view] ?? route.view) === view ? "page" : null;
        return html`<a class="view" href=${linkTo(view)} aria-current=${current}>${name}</a>`;
      })}
      <div class="tools">
        <button onClick=${switchTheme}>${theme === "dark" ? "Light" : "Dark"} theme</button>
        ${credential.get() && !refused && html`<button onClick=${signOut}>Sign out</button>`}
      </div>
    </nav>
    <main ref=${main} tabindex="-1">
      ${refused
        ? html`<${SignIn} ...${refused} onDone=${() => setRefused(null)} />`
        : !route.ticket && html`<${Contained} key=${place}><${View} route=${route} theme=${theme} /><//>`}
    </main>`;
}

/** A fault in one view must not take the menu with it. */
function Contained({ children }) {
  const [error] = useErrorBoundary(console.error);
  return error ? html`<${Page} title="This view failed"><${Problem} error=${error} /><//>` : children;
}

/** The system's, until the button is pressed. */
function useTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const preferred = () => localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
  const [theme, setTheme] = useState(preferred);
  useEffect(() => system.addEventListener("change", () => setTheme(preferred())), []);
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);

  function switchTheme() {
    localStorage.setItem("theme", theme === "dark" ? "light" : "dark");
    setTheme(preferred());
  }

  return [theme, switchTheme];
}

function SignIn({ message, onDone }) {
  const signIn = submitted(({ token }) => {
    credential.setToken(token);
    onDone();
  });
  return html`<${Page} title="Sign in" lead="This service needs an API key or a JWT. It is kept until this tab is closed.">
    ${message && html`<${Problem} error=${{ message }} />`}
    <form class="bar-form" onSubmit=${signIn}>
      <input name="token" type="password" aria-label="Token" placeholder="Token" autocomplete="current-password" required
        pattern="[ -~]+" title="A token is in plain ASCII" />
      <button class="primary">Sign in</button>
    </form>
  <//>`;
}

const Unknown = () => html`<${Page} title="Not found"><${Empty} title="This link leads to no view">It may have been cut short. Choose one from the menu.<//><//>`;

render(html`<${App} />`, document.body);
