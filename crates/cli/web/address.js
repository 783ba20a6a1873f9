// The page's state, kept in the address's fragment so that reloading, sharing and the Back button all work.

/** @typedef {Record<string, string | undefined>} Fields */

/** Browsers refuse a page that rewrites its address much more often than this. */
const PAUSE_MILLISECONDS = 350;

/** @type {Fields} */
let fields = {};
let [timer, lastWrite] = [0, -Infinity];
/** @type {(fields: Fields) => unknown} */
let show = () => {};

/** @type {(fields: Fields) => string} */
function fragment(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${new URLSearchParams(given)}`.replaceAll("%2C", ",");
}

/**
 * The tab keeps a change that has to wait for the pause, so that it outlasts a reload or a step back.
 * @param {string} [next] the fragment that this address is to get, if any
 * @param {string} [key] what to keep it under
 * @returns {string | null} the one that was kept for it until now
 */
function swapUnwritten(next, key = location.href) {
  try {
    const kept = sessionStorage.getItem(key);
    if (next) sessionStorage.setItem(key, next);
    else sessionStorage.removeItem(key);
    return kept;
  } catch {
    // Where storage is forbidden, the address is all there is.
    return null;
  }
}

function read() {
  clearTimeout(timer);
  const late = swapUnwritten();
  fields = Object.fromEntries([...new URLSearchParams((late ?? location.hash).slice(1))].filter(([, value]) => value));
  if (late) write();
  show(fields);
}

function write() {
  clearTimeout(timer);
  swapUnwritten();
  // Each write sets the browser to work on its history and its address bar.
  if (address.link() === location.href) return;
  lastWrite = performance.now();
  history.replaceState(history.state, "", fragment(fields));
}

export const address = {
  /** Shows the address now and whenever it changes. @param {(fields: Fields) => unknown} onChange */
  follow(onChange) {
    show = onChange;
    addEventListener("popstate", read);
    // A reload fetches the address that it began with, even if the page has written a later one since.
    addEventListener("pagehide", () => swapUnwritten(fragment(fields), "last"));
    const last = swapUnwritten(undefined, "last");
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (last && visit?.type === "reload") swapUnwritten(last);
    read();
  },

  /** Goes to another view. Back returns to this one. @param {Fields} next */
  go(next) {
    write();
    history.pushState(null, "", fragment(next));
    // What an earlier visit left unwritten is no part of this one.
    swapUnwritten();
    read();
  },

  /** Records a change within a view. @param {Fields} changes */
  note(changes) {
    fields = { ...fields, ...changes };
    clearTimeout(timer);
    const wait = lastWrite + PAUSE_MILLISECONDS - performance.now();
    if (wait <= 0) return write();
    timer = setTimeout(write, wait);
    swapUnwritten(fragment(fields));
  },

  /** Shows the view again, with what has been noted. */
  refresh: () => show(fields),

  get fields() {
    return fields;
  },

  link: () => new URL(fragment(fields), location.href).href,
};

/** Stickers as the address holds them: a question mark would have to be escaped. @type {(stickers: string[]) => string} */
export const packed = (stickers) => stickers.join("").replaceAll("?", "_");

/** @type {(text: string) => string[] | undefined} */
export const unpacked = (text) =>
  /^([WRGYOB_]{24}|[WRGYOB_]{54})$/.test(text) ? [...text.replaceAll("_", "?")] : undefined;
