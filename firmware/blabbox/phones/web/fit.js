// Shrinks large type until no word is broken across two lines, as a long German one would be.
// Nobody scrolls a television, so the watch page also shrinks as a whole until its scene fits.

import { $ } from "./dom.js";

const LARGE = "h1, h2, .arcade, .quiet, #prompt b, .face b, .row b, .row em";
const WORD = /\p{L}+\u00a0?[!?.,:…]*/gu; // French has a no-break space before some
const SMALLEST = 0.55; // of its usual size, after which the word is broken after all
const STEP = 0.05;

/** @param {Element} element */
function breaksAWord(element) {
  const [texts, range] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range()];
  while (texts.nextNode()) {
    const text = /** @type {Text} */ (texts.currentNode);
    let end = 0;
    for (const word of text.data.match(WORD) || []) {
      const start = text.data.indexOf(word, end);
      end = start + word.length;
      range.setStart(text, start);
      range.setEnd(text, end);
      if ([...range.getClientRects()].filter(({ width }) => width).length > 1) return true;
    }
  }
  return false;
}

// They are centred, so what is too tall sticks out at the top. No animation changes an offset.
function overflows() {
  const parts = /** @type {HTMLElement[]} */ ([...$("stage").children, $("invite")]);
  return parts.some(({ offsetTop, offsetParent }) => offsetParent && offsetTop < 0);
}

function fitPage() {
  for (let scale = 1; scale >= SMALLEST; scale -= STEP) {
    document.documentElement.style.setProperty("--scale", String(scale));
    if (!overflows()) return;
  }
}

function fit() {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(LARGE)]);
  for (const one of all) one.style.fontSize = "";
  if (document.body.id === "watch") fitPage();
  for (const one of all.filter(breaksAWord)) {
    const usual = parseFloat(getComputedStyle(one).fontSize);
    for (let scale = 1 - STEP; scale >= SMALLEST && breaksAWord(one); scale -= STEP) {
      one.style.fontSize = `${usual * scale}px`;
    }
  }
}

new MutationObserver(fit).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
