// The spaces that the caller may read.

import { usePages } from "../loading.js";
import { count, Empty, Field, Loaded, More, Page, submitted } from "../parts.js";
import { hashOf } from "../route.js";
import { html, useEffect } from "../vendor/htm-preact.js";

const explore = (space) => hashOf({ view: "explore", space });

export function Spaces({ route }) {
  const spaces = usePages("ListSpaces", { pageSize: 200 }, "spaces");
  const only = route.view !== "spaces" && spaces.items.length === 1 && spaces.items[0].name;
  useEffect(() => void (only && location.replace(hashOf({ ...route, space: only }))), [only]);

  return html`<${Page} title="Spaces" lead="Each is one memory. Nothing is shared between them.">
    <form class="bar-form" onSubmit=${submitted(({ space }) => (location.hash = explore(space)))}>
      <${Field} name="space" aria-label="A space's name" placeholder="A space's name" required />
      <button>Open</button>
    </form>
    <${Loaded} from=${spaces}>${() => spaces.items.length
      ? html`<ul class="tiles">
          ${spaces.items.map(({ name, revision, createTime }) => html`<li><a href=${explore(name)}>
            <bdi>${name}</bdi><small>${count(revision, "revision")} since ${createTime.slice(0, 10)}</small>
          </a></li>`)}
        </ul><${More} of=${spaces} />`
      : html`<${Empty} title="There is no space to read">The first write makes one: <code>whilom ingest FILE</code><//>`}
    <//>
  <//>`;
}
