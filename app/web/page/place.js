// The page's place: in the address for others, and in the tab's own storage for a reload.
import { Store } from "./store.js";

const tabStore = new Store("sessionStorage");
const noteName = "moonscope-place";

/**
 * An entry of the history that the page wrote itself also says whose text it holds.
 * @param {string} link
 * @returns {Place}
 */
const placeAt = (link) =>
  history.state?.link === link ? history.state : { link, key: "", draft: "" };

/**
 * The address can lag behind what was noted as the page was left.
 * @returns {Place}
 */
export function firstPlace() {
  const link = location.hash.slice(1);
  const noted = JSON.parse(tabStore.get(noteName) ?? "null");
  const [arrival] = performance.getEntriesByType("navigation");
  const how = arrival instanceof PerformanceNavigationTiming ? arrival.type : "navigate";
  const returns = how === "reload" || (how === "back_forward" && noted?.hash === location.hash);
  return noted && returns ? noted : placeAt(link);
}

/**
 * Gives the function to call when the place may have changed.
 * @param {Program} program
 * @param {() => void} redraw
 */
export function keepPlace(program, redraw) {
  const note = () => {
    const place = program.place();
    tabStore.set(noteName, JSON.stringify({ ...place, hash: location.hash }));
    return place;
  };
  const keepWork = () => {
    const kept = program.keepWork();
    note();
    return kept;
  };
  addEventListener("hashchange", (event) => {
    const { link, key, draft } = placeAt(new URL(event.newURL).hash.slice(1));
    if (link) program.follow(link, key, draft);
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
    const place = note();
    const isNew = JSON.stringify(place) !== JSON.stringify(history.state);
    if (isNew && !place.loading) history.replaceState(place, "", `#${place.link}`);
  };
  // Safari allows 100 changes in 30 seconds.
  return () => (timer ||= window.setTimeout(write, 400));
}
