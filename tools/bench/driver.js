// Moves the page's controls from inside it, and times each move. Injected by driver.py.
const html = document.documentElement;
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

let lastAsked = 0;
let onReply = (/** @type {number} */ _id, /** @type {string} */ _json) => {};
const post = Worker.prototype.postMessage;
/** @this {Worker} @param {any[]} message */
Worker.prototype.postMessage = function (...message) {
  if (message[0].type === "view") lastAsked = message[0].id;
  // Added after the page's own listener, so the page has drawn a reply by the time this hears it.
  this.addEventListener("message", hear);
  Reflect.apply(post, this, message);
};
const hear = (/** @type {MessageEvent} */ { data }) => "id" in data && onReply(data.id, data.json);

/** @typedef {"answer" | "ready" | "whole"} Until */

/** From now until the next request's first answer is laid out, and `until` that is so. */
function watch(/** @type {Until} */ until) {
  const [start, before] = [performance.now(), lastAsked];
  let first = 0;
  return new Promise((done, fail) => {
    onReply = (id, json) => {
      if (html.dataset.state === "error") fail(new Error(location.hash));
      if (id <= before) return;
      html.getBoundingClientRect();
      const took = performance.now() - start;
      first ||= took;
      if (until !== "answer" && html.dataset.state !== "ready") return;
      if (until !== "whole" || !JSON.parse(json).is_rough) done([first, took]);
    };
  });
}

/** The same value again asks for nothing, and is not a move. */
async function timed(/** @type {() => void} */ input, /** @type {Until} */ until) {
  const [times, before] = [watch(until), lastAsked];
  input();
  return lastAsked === before ? null : (await times)[1];
}

/** @param {(index: number) => void} move @param {number} count @param {Until} until */
async function repeat(move, count, until) {
  const times = [];
  for (let index = 0; index < count; index++) {
    await nextFrame();
    times.push(await timed(() => move(index), until));
  }
  return times.filter((time) => time !== null);
}

Object.assign(globalThis, {
  timed,
  async opened(/** @type {[string, Until]} */ [fragment, until]) {
    const [times, before] = [watch(until), lastAsked];
    // The page may not have written its last moves yet, and the same address would undo none.
    history.replaceState(null, "", "#");
    location.hash = fragment;
    // A guide is unpacked first, and the link that is open already asks for nothing.
    for (let frames = 0; frames < 20 && lastAsked === before; frames++) await nextFrame();
    return lastAsked === before ? [0, 0] : times;
  },
  /** A short slider is crossed several times. */
  slide(/** @type {[string, number, Until, boolean]} */ [name, count, until, back]) {
    const selector = `input[type=range][data-setting=${name}]`;
    const slider = /** @type {HTMLInputElement} */ (document.querySelector(selector));
    const stops = Number(slider.max);
    const stride = Math.max(1, (stops - 1) / (count - 1));
    const move = (/** @type {number} */ index) => {
      const passed = Math.round(index * stride) % stops;
      slider.value = String(back ? stops - passed : 1 + passed);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return repeat(move, count, until);
  },
  /** Takes a handle that the mouse already holds around a circle. */
  drag(/** @type {[string, number, number, number]} */ [name, count, x, y]) {
    const handles = /** @type {Element} */ (document.querySelector(`[data-handles=${name}]`));
    const move = (/** @type {number} */ index) => {
      const at = {
        clientX: x + 40 * Math.sin(index / 5 + 1),
        clientY: y + 40 * Math.cos(index / 5),
      };
      handles.dispatchEvent(new PointerEvent("pointermove", { ...at, bubbles: true }));
    };
    return repeat(move, count, "answer");
  },
});
