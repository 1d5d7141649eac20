// Draws a scene, for a phone and for the watch page alike. Their style sheets set the sizes.

import { $, drawing, fill, fillEach, make, text } from "./dom.js";
import { showStickers } from "./stickers.js";

const CONFETTI = 36;

const themeColour = /** @type {HTMLMetaElement} */ (document.querySelector("[name=theme-color]"));
const parts = {
  art: make("div", { id: "art" }),
  clock: make("p", { id: "clock", role: "timer" }),
  headline: make("h1", { id: "headline" }),
  tiles: make("div", { id: "tiles" }),
  prompt: make("div", { id: "prompt", role: "group", ariaLive: "polite" }),
  lines: make("div", { id: "lines" }),
  countdown: make("div", { id: "countdown", role: "timer", hidden: true }, make("div", {})),
  shown: make("section", { id: "shown", ariaLive: "polite" }),
  rows: make("ul", { id: "rows" }),
  confetti: make("div", { id: "confetti" }),
};
const words = make("div", { id: "words", ariaLive: "polite" }, parts.clock, parts.headline, parts.lines);
$("stage").prepend(parts.art, words, parts.tiles, parts.prompt, parts.countdown, parts.shown, parts.rows);
document.body.append(parts.confetti);

/**
 * With no scene, the box's own title and colours apply.
 * @param {Scene | null} scene
 */
export function showTheme(scene) {
  const root = document.documentElement;
  const { title = "", corner = "", notice = "", theme = null, picture = null, stickers = [] } = scene || {};
  const { backdrop = "dots", ...colours } = theme || {};
  const { motion = "", waiting = "", shout = "" } = picture || {};
  root.dataset.backdrop = backdrop;
  root.dataset.motion = motion;
  root.style.cssText = "";
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, colour);
  if (theme) themeColour.content = theme.well;
  $("title").textContent = title || "Blabbox";
  $("corner").textContent = corner;
  fill($("notice"), notice, () => [notice]);
  fill($("waiting"), waiting, () => [waiting]);
  fill($("shout"), shout, () => [shout && make("strong", {}, shout)]);
  showStickers(stickers);
  fill(parts.confetti, motion === "confetti", (on) => (on ? Array.from({ length: CONFETTI }, scrap) : []));
}

/**
 * @param {Scene} scene
 * @param {(action: string) => HTMLElement} [makeButton] for a row that can be chosen
 */
export function showScene(scene, makeButton) {
  const panel = scene.picture;
  showTheme(scene);
  $("stage").classList.toggle("with-prompt", panel.prompt.length > 0);
  $("stage").classList.toggle("with-rows", panel.rows.length > 0);
  $("stage").classList.toggle("with-cards", panel.shown.length + panel.hand.length > 0);
  fillEach($("plates"), scene.seats, plate);
  fill(parts.art, { art: panel.art, faces: scene.faces }, ({ art, faces }) => [huddle(faces), art && drawing(art)]);
  parts.art.className = scene.faces.length ? (panel.art ? "with-faces" : "only-faces") : "";
  parts.art.classList.toggle("crowd", scene.faces.length > 1);
  parts.clock.textContent = panel.clock;
  fill(parts.headline, scene.headline, (headline) => [headline && make("span", {}, headline)]);
  parts.headline.classList.toggle("long", scene.headline.length > 36);
  fillEach(parts.lines, scene.lines.filter(Boolean), (line) => make("p", {}, line));
  fill(parts.tiles, panel.tiles, (tiles) => tiles.map(tile));
  parts.prompt.setAttribute("aria-label", text("card"));
  fillEach(parts.prompt, panel.prompt, promptPart);
  fill(parts.shown, { heading: panel.shown_as, cards: panel.shown }, ({ heading, cards }) => [
    heading && make("h2", {}, heading),
    ...cards.map((card) => make("div", { className: "face" }, ...face(card))),
  ]);
  fillEach(parts.rows, panel.rows, (one) => row(one, makeButton));
  showCountdown(panel.countdown);
}

/** @param {PhoneCard} card */
export const face = ({ art, name, count }) => [
  drawing(art),
  make("b", {}, name),
  count > 1 && make("i", {}, `×${count}`),
];

/** @param {string[]} faces players' */
function huddle(faces) {
  const all = make("div", { className: "huddle" }, ...faces.map(drawing));
  all.style.setProperty("--across", String(Math.ceil(Math.sqrt(faces.length))));
  return faces.length > 0 && all;
}

/** @param {Seat} seat */
function plate({ name, note, tokens, active, out, faces }) {
  const pip = () => Object.assign(drawing("token"), { alt: text("token") });
  const pips = tokens > 5 ? [pip(), `×${tokens}`] : Array.from({ length: tokens }, pip);
  const under = Boolean(note || tokens) && make("span", {}, note, ...pips);
  const item = make("li", { className: out ? "out" : "" }, huddle(faces), make("b", {}, name), under);
  if (faces.length === 1) item.style.setProperty("--accent", `var(--player-${faces[0].split(".")[1]})`);
  if (active) item.setAttribute("aria-current", "true");
  return item;
}

/** @param {Tile} one */
const tile = (one) => make("div", { className: one.faded ? "faded" : "" }, one.art && drawing(one.art), one.text);

/** @param {[string, string]} part */
const promptPart = ([caption, phrase]) =>
  make("p", { className: phrase.length > 36 ? "long" : "" }, make("small", {}, caption), make("b", {}, phrase));

/**
 * @param {Target} one
 * @param {(action: string) => HTMLElement} [makeButton]
 */
function row(one, makeButton) {
  const body = one.action && makeButton ? makeButton(one.action) : make("div", {});
  body.classList.add("row");
  body.classList.toggle("marked", one.marked);
  if (one.art) body.append(drawing(one.art));
  if (one.badge) body.append(Object.assign(drawing(one.badge), { className: "badge" }));
  body.append(make("span", {}, make("b", {}, one.text), one.hint && make("small", {}, one.hint)));
  if (one.detail) body.append(make("em", {}, one.detail));
  return make("li", {}, body);
}

function scrap() {
  const one = make("i", {});
  one.style.left = `${Math.random() * 100}%`;
  one.style.animationDelay = `${-Math.random() * 5}s`;
  one.style.animationDuration = `${3 + Math.random() * 3}s`;
  return one;
}

/** @type {Animation | null} */
let shrinking = null;

/** @param {Countdown | null} countdown */
function showCountdown(countdown) {
  const bar = parts.countdown.children[0];
  parts.countdown.hidden = !countdown;
  // eslint-disable-next-line tscompat/tscompat -- cancel() is as old as animate()
  if (shrinking) shrinking.cancel();
  if (!countdown) return;
  parts.countdown.setAttribute("aria-label", countdown.label);
  const frames = [{ transform: `scaleX(${countdown.left / countdown.seconds})` }, { transform: "scaleX(0)" }];
  shrinking = bar.animate(frames, { duration: countdown.left * 1000, fill: "forwards" });
}

/**
 * The way to join, as the box shows it.
 * @param {HTMLElement} element
 * @param {Invite} invite
 */
export function showInvite(element, invite) {
  fill(element, invite, ({ address, code, modules, network }) =>
    code
      ? [
          make("h2", {}, text("scan")),
          qrCode(modules),
          make("p", {}, text("by-hand", { address })),
          make("strong", {}, code),
          network && make("p", {}, text("network", { network })),
        ]
      : [],
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const margin = 4;
  const side = rows.length + 2 * margin;
  const canvas = make("canvas", { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  rows.forEach((line, y) => [...line].forEach((dark, x) => dark === "1" && pen.fillRect(x + margin, y + margin, 1, 1)));
  return canvas;
}
