// Hooks that load what a view shows. An answer that comes too late is dropped.

import { call } from "./api.js";
import { useEffect, useRef, useState } from "./vendor/htm-preact.js";

/** Runs `load` whenever `inputs` change. The last result stays meanwhile, so a slider does not blank the page. */
export function useLoaded(load, inputs) {
  const [round, setRound] = useState(0);
  const [result, setResult] = useState({});
  const asked = JSON.stringify(inputs);
  const key = `${round}${asked}`;
  useEffect(() => {
    const stop = new AbortController();
    // If only a repeat has failed, what is shown is still the answer to what was asked.
    const finish = (outcome) =>
      stop.signal.aborted || setResult((last) => ({ data: last.asked === asked ? last.data : undefined, ...outcome, key, asked }));
    load((rpc, request) => call(rpc, request, stop.signal)).then(
      (data) => finish({ data }),
      (error) => finish({ error }),
    );
    return () => stop.abort();
  }, [key]);
  return { ...result, busy: result.key !== key, isRepeat: result.asked === asked, reload: () => setRound((last) => last + 1) };
}

export const useCall = (rpc, request) => useLoaded((ask) => ask(rpc, request), [rpc, request]);

/** `items` holds `field` of every page so far, and `more` is set while there is another. */
export function usePages(rpc, request, field) {
  const first = useCall(rpc, request);
  const [later, setLater] = useState({});
  const shown = useRef();
  shown.current = first.data;
  const own = later.after === first.data ? later : {};
  const pages = first.data ? [first.data, ...(own.pages ?? [])] : [];
  const pageToken = pages.at(-1)?.nextPageToken;

  async function more() {
    if (first.busy && !first.isRepeat) return;
    setLater({ ...own, after: first.data, isWanted: true });
    const outcome = await call(rpc, { ...request, pageToken }).then(
      (page) => ({ pages: [...pages.slice(1), page] }),
      (error) => ({ pages: pages.slice(1), error }),
    );
    if (shown.current === first.data) setLater({ ...outcome, after: first.data, isWanted: true });
  }

  const items = pages.flatMap((page) => page[field] ?? []);
  return { ...first, error: first.error ?? own.error, items, more: pageToken ? more : null, isPaging: own.isWanted };
}
