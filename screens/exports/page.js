// Steps through a story that is already in the page. It only moves nodes about, and never parses text as HTML.
"use strict";

const byId = (id) => document.getElementById(id);
const body = document.body;
const details = byId("details");
const stops = [...byId("story").children];
const viewButtons = [...document.querySelectorAll(".views button")];
const narrow = matchMedia("(max-width: 860px)");
const MAX_TICKS = 160;
const MAX_LAID_OUT = 400; // a browser would take seconds over each step of a long session
const SECONDS_A_STOP = 1.6;
const SECONDS_A_CHARACTER = 0.04; // of a caption that is new

let shown = []; // the stops of this view
let laidOut = []; // those of them that are in the page
let current = null;
let timer = null;

const isNotable = (stop) => stop.dataset.tone === "bad" || stop.dataset.tone === "warning";

function isShown(stop) {
  if (stop.classList.contains("idle") && !body.classList.contains("all")) return false;
  const both = body.classList.contains("all") ? ".echo" : ".echo, .folded";
  const unseen = { person: ".seen-claude", claude: ".seen-person", both }[body.dataset.view];
  return [...stop.children].some((row) => row.matches(".row:not(.is-step)") && !row.matches(unseen));
}

function layOut() {
  shown = stops.filter(isShown);
  laidOut = [];
  for (const button of viewButtons) button.setAttribute("aria-pressed", button.dataset.view === body.dataset.view);
  byId("all").setAttribute("aria-pressed", body.classList.contains("all"));
  drawTimeline();
  const before = stops.slice(0, stops.indexOf(current) + 1).filter(isShown);
  goTo(before.at(-1) ?? shown[0], current !== null);
}

function layOutAround(index) {
  const start = Math.max(0, Math.min(index - MAX_LAID_OUT / 2, shown.length - MAX_LAID_OUT));
  laidOut = shown.slice(start, start + MAX_LAID_OUT);
  byId("story").replaceChildren(...laidOut);
  byId("earlier").hidden = start === 0;
  byId("later").hidden = laidOut.at(-1) === shown.at(-1);
}

// In a long session a tick stands for several stops, and leads to the one that matters most.
function drawTimeline() {
  const size = Math.ceil(shown.length / MAX_TICKS);
  const ticks = [];
  for (let start = 0; start < shown.length; start += size) {
    const group = shown.slice(start, start + size);
    const stop = group.find(isNotable) ?? group[0];
    const tick = document.createElement("i");
    tick.className = stop.dataset.tone;
    tick.title = stop.firstElementChild.lastElementChild.textContent.slice(0, 100);
    tick.onclick = () => goTo(stop);
    ticks.push(tick);
  }
  byId("timeline").replaceChildren(...ticks);
}

// The figures are those of each event's latest firing so far; at the last stop, of the whole session.
function drawMap(index) {
  const end = index + 1 < shown.length ? stops.indexOf(current) + 1 : stops.length;
  const figures = new Map();
  for (const { dataset } of stops.slice(0, end)) if (dataset.figures) figures.set(dataset.place, dataset.figures);
  for (const place of document.querySelectorAll("#map [data-place]")) {
    place.classList.toggle("here", place.dataset.place === current.dataset.place);
    const numbers = (figures.get(place.dataset.place) ?? "0 0 0").split(" ");
    ["fired", "refused", "failed"].forEach((name, at) => {
      const figure = place.querySelector(`.${name}`);
      if (figure) figure.textContent = numbers[at] === "0" ? "" : numbers[at];
    });
  }
}

function nextFiring(event) {
  const firings = stops.filter((stop) => stop.dataset.figures && stop.dataset.place === event);
  const firing = firings.find((stop) => stops.indexOf(stop) > stops.indexOf(current)) ?? firings[0];
  if (firing && !isShown(firing)) {
    body.classList.add("all");
    layOut();
  }
  if (shown.includes(firing)) goTo(firing);
}

function goTo(stop, scrolls = true) {
  if (!stop) return;
  current?.removeAttribute("aria-current");
  current = stop;
  stop.setAttribute("aria-current", "step");
  const index = shown.indexOf(stop);
  if (!laidOut.includes(stop)) layOutAround(index);
  details.replaceChildren(stop.querySelector("template").content.cloneNode(true));
  (narrow.matches ? stop : document.querySelector("main")).append(details);
  byId("caption").textContent = stop.dataset.caption ?? "";
  byId("position").textContent = `${index + 1} / ${shown.length}`;
  byId("first").disabled = byId("back").disabled = index === 0;
  byId("next").disabled = index === shown.length - 1;
  byId("notable").disabled = !shown.some(isNotable);
  byId("timeline").querySelector(".here")?.classList.remove("here");
  byId("timeline").children[Math.floor(index / Math.ceil(shown.length / MAX_TICKS))].classList.add("here");
  drawMap(index);
  if (scrolls) stop.scrollIntoView({ block: narrow.matches ? "start" : "nearest" });
}

function step(by) {
  goTo(shown[shown.indexOf(current) + by]);
}

function nextNotable() {
  goTo(shown.slice(shown.indexOf(current) + 1).find(isNotable) ?? shown.find(isNotable));
}

function setPlaying(isPlaying, unread = "") {
  clearTimeout(timer);
  const goesOn = isPlaying && current !== shown.at(-1);
  timer = goesOn ? setTimeout(advance, (SECONDS_A_STOP + unread.length * SECONDS_A_CHARACTER) * 1000) : null;
  byId("play").textContent = goesOn ? "Pause" : "Play";
}

function advance() {
  const read = byId("caption").textContent;
  step(1);
  setPlaying(true, byId("caption").textContent === read ? "" : byId("caption").textContent);
}

function setView(view) {
  body.dataset.view = view;
  layOut();
}

const actions = {
  first: () => goTo(shown[0]),
  last: () => goTo(shown.at(-1)),
  back: () => step(-1),
  next: () => step(1),
  earlier: () => goTo(shown[shown.indexOf(laidOut[0]) - 1]),
  later: () => goTo(shown[shown.indexOf(laidOut.at(-1)) + 1]),
  notable: nextNotable,
  play() {
    if (current === shown.at(-1)) goTo(shown[0]);
    setPlaying(timer === null);
  },
  view() {
    const views = viewButtons.map((button) => button.dataset.view);
    setView(views[(views.indexOf(body.dataset.view) + 1) % views.length]);
  },
  all() {
    body.classList.toggle("all");
    layOut();
  },
  theme() {
    const root = document.documentElement;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
  },
};
const keys = {
  ArrowRight: "next", " ": "next", j: "next", ArrowLeft: "back", k: "back", Home: "first", End: "last",
  n: "notable", p: "play", v: "view", a: "all", u: "all", t: "theme",
};

for (const [name, action] of Object.entries(actions)) byId(name)?.addEventListener("click", action);
for (const button of viewButtons) button.addEventListener("click", () => setView(button.dataset.view));
byId("story").addEventListener("click", (event) => {
  const stop = event.target.closest(".stop");
  if (stop !== current && getSelection().isCollapsed) goTo(stop);
});
byId("map")?.addEventListener("click", (event) => nextFiring(event.target.closest(".event")?.dataset.place));
document.addEventListener("keydown", (event) => {
  const isForControl = event.key === " " && event.target.closest?.("button, summary");
  if (!Object.hasOwn(keys, event.key) || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
narrow.addEventListener("change", () => goTo(current));

byId("all").hidden = !document.querySelector(".idle, .folded");
body.classList.add("live");
layOut();
