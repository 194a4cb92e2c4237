// All that a view shows is in the address, so every view has a link: #entity?space=mira&about=Ines&known=r4

import { useEffect, useState } from "./vendor/htm-preact.js";

const CARRIED = ["space", "valid", "known", "said"];

/** For a link from what was read at the latest revision, and may not have been known where the sliders stand. */
export const LATEST = { known: "", said: "" };

function currentRoute() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { ...Object.fromEntries(new URLSearchParams(query)), view: view || "explore" };
}

export function useRoute() {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = () => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export function hashOf({ view, ...parameters }) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return `#${view}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

/** Another view of the same space, at the same time. */
export function linkTo(view, parameters = {}) {
  const route = currentRoute();
  return hashOf({ ...Object.fromEntries(CARRIED.map((name) => [name, route[name]])), ...parameters, view });
}

/** A step that Back undoes. */
export function go(changes) {
  location.hash = hashOf({ ...currentRoute(), ...changes });
}

/** A change too small for Back, such as a slider's. */
export function adjust(changes) {
  location.replace(hashOf({ ...currentRoute(), ...changes }));
}

export const recordBounds = (route) => ({ knownAt: route.known, saidBy: route.said });
export const bounds = (route) => ({ validAt: route.valid || undefined, ...recordBounds(route) });
