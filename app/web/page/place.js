// The page's place: in the address for others, and in the tab's own storage for a reload.
import { Store } from "./store.js";

const tabStore = new Store("sessionStorage");
const key = "moonscope-place";

/**
 * The address can lag behind, and does not say whose text it holds.
 * @returns {Place}
 */
export function firstPlace() {
  const link = location.hash.slice(1);
  const own = JSON.parse(tabStore.get(key) ?? "null");
  const [arrival] = performance.getEntriesByType("navigation");
  const reloaded = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  return own && (reloaded || own.link === link) ? own : { link, key: "", draft: "" };
}

/**
 * Gives the function to call when the place may have changed.
 * @param {Program} program
 * @param {() => void} redraw
 */
export function keepPlace(program, redraw) {
  const note = () => {
    const place = program.place();
    tabStore.set(key, JSON.stringify(place));
    return place;
  };
  const keepWork = () => {
    const kept = program.keepWork();
    note();
    return kept;
  };
  addEventListener("hashchange", (event) => {
    const link = new URL(event.newURL).hash.slice(1);
    if (link) program.follow(link);
    redraw();
  });
  addEventListener("beforeunload", (event) => {
    if (!keepWork()) event.preventDefault();
  });
  // A phone ends a tab without asking, some time after hiding it.
  document.addEventListener("visibilitychange", () => document.hidden && keepWork());
  // Back from the browser's cache, it no longer holds its draft.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  let timer = 0;
  const write = () => {
    timer = 0;
    const { link, loading } = note();
    if (!loading && location.hash !== `#${link}`) history.replaceState(null, "", `#${link}`);
  };
  // Safari allows 100 changes in 30 seconds.
  return () => (timer ||= window.setTimeout(write, 400));
}
