// Shows the frames that `frames.rs` computed. It knows nothing of the puzzle.

/**
 * @typedef {[number, number]} Point
 *
 * @typedef {object} Frame The page after some number of moves.
 * @property {string} caption
 * @property {Point[]} places The centre of each disk, smallest first.
 * @property {{disk: number, way: Point[]}} [flight] How the last move's disk came to its place.
 * @property {Point} spot The position's place in the graph.
 * @property {string} position
 * @property {number[][]} states For each formulation, its reason and then its facts, as phrase numbers.
 *
 * @typedef {{name: string, title: string, paragraphs: string[], facts: string[]}} Formulation
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {(string | Node)[]} children
 */
function create(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @type {{first: number, formulations: Formulation[], phrases: string[], frames: Frame[]}} */
const { first, formulations, phrases, frames } = JSON.parse(find("#data", HTMLScriptElement).text);
const last = frames.length - 1;

const caption = find("#caption", HTMLElement);
const playButton = find("#play", HTMLButtonElement);
const slider = find("#slider", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const disks = [.../** @type {NodeListOf<SVGElement>} */ (document.querySelectorAll(".disk"))];
const calls = [...document.querySelectorAll(".call")].map((element) => {
  const [begins, own, ends] = String(element.getAttribute("data-moves")).split(" ").map(Number);
  return { element, begins, own, ends };
});
const cards = formulations.map(addCard);

/** How many moves are made. */
let made = first;
/** @type {number | undefined} The timer of the next move, while playing. */
let timer;

/** @param {Formulation} formulation */
function addCard({ name, title, paragraphs, facts }) {
  const card = document.importNode(find("#formulation", HTMLTemplateElement).content, true);
  find("h2", HTMLElement, card).append(title);
  find("code", HTMLElement, card).append(name);
  const details = find("details", HTMLDetailsElement, card);
  details.append(...paragraphs.map((words) => create("p", words)));
  details.open = formulations.length === 1;
  const values = facts.map((fact) => {
    const value = create("dd");
    find("dl", HTMLElement, card).append(create("div", create("dt", fact), value));
    return value;
  });
  const reason = find(".reason", HTMLElement, card);
  find("#formulations", HTMLElement).append(card);
  return { reason, values };
}

/** @param {Point} point */
function translate([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * A bit in brackets is the one that matters.
 * @param {string} words
 */
function marked(words) {
  return words.split(/(\[[01]\])/).map((part, index) => (index % 2 ? create("mark", part) : part));
}

function millisecondsAMove() {
  return 1000 / Number(speed.value);
}

function show() {
  const frame = frames[made];
  caption.textContent = frame.caption;
  slider.valueAsNumber = made;
  slider.ariaValueText = frame.caption;
  disks.forEach((disk, index) => {
    disk.getAnimations().forEach((animation) => animation.cancel());
    disk.style.transform = translate(frame.places[index]);
  });
  cards.forEach(({ reason, values }, index) => {
    const [why, ...facts] = frame.states[index].map((number) => phrases[number]);
    reason.textContent = why;
    values.forEach((value, place) => value.replaceChildren(...marked(facts[place] ?? "–")));
  });
  for (const { element, begins, own, ends } of calls) {
    element.classList.toggle("later", made < begins);
    element.classList.toggle("open", begins <= made && made <= ends);
    element.classList.toggle("now", made === own);
  }
  find("#position", HTMLElement).textContent = frame.position;
  find("#here", SVGElement).style.transform = translate(frame.spot);
}

/**
 * Shows another frame. If it is one move away, the disk flies there.
 * @param {number} moves
 */
function go(moves) {
  const before = made;
  made = Math.max(0, Math.min(last, moves));
  show();
  const { flight } = frames[Math.max(before, made)];
  if (!flight || Math.abs(made - before) !== 1 || reducedMotion.matches) return;
  disks[flight.disk].animate(
    flight.way.map((point) => ({ transform: translate(point), easing: "ease-in-out" })),
    { duration: 0.85 * millisecondsAMove(), direction: made > before ? "normal" : "reverse" },
  );
}

/** @param {number | undefined} next */
function setTimer(next) {
  clearTimeout(timer);
  timer = next;
  playButton.textContent = timer === undefined ? "Play" : "Pause";
  // A screen reader could not keep up with the moves as they play.
  caption.ariaLive = timer === undefined ? "polite" : "off";
}

function play() {
  go(made === last ? 0 : made + 1);
  setTimer(made === last ? undefined : setTimeout(play, millisecondsAMove()));
}

function playOrPause() {
  if (timer === undefined) play();
  else setTimer(undefined);
}

/** @param {number} moves */
function seek(moves) {
  setTimer(undefined);
  go(moves);
}

/** @param {number} steps */
function changeSpeed(steps) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + steps));
}

const back = () => seek(made - 1);
const forward = () => seek(made + 1);

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  " ": playOrPause,
  ArrowLeft: back,
  ArrowRight: forward,
  PageUp: back,
  PageDown: forward,
  Home: () => seek(0),
  End: () => seek(last),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

addEventListener("keydown", (event) => {
  const action = keys[event.key];
  // Space works the control that the Tab key has led to.
  const isForControl = event.key === " " && document.querySelector(":is(button, summary):focus");
  if (!action || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
// A click leaves no control in focus, so that space still plays.
addEventListener("click", ({ detail: clicks }) => {
  const control = document.querySelector(":is(button, summary):focus");
  if (clicks > 0 && control instanceof HTMLElement) control.blur();
});
playButton.addEventListener("click", playOrPause);
find("#back", HTMLElement).addEventListener("click", back);
find("#forward", HTMLElement).addEventListener("click", forward);
slider.addEventListener("input", () => seek(slider.valueAsNumber));
calls.forEach(({ element, own }) => element.addEventListener("click", () => seek(own)));

slider.max = String(last);
show();
