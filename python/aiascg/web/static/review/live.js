// A reply that arrives after the page, and the parts of the page that show it.

import { fill, h } from "../core/dom.js";

export class Live {
  #parts = [];
  value = null;

  constructor(page) {
    this.page = page;
  }

  /** An element that `draw` fills now, and again whenever the value changes. */
  part(draw, selector = "div") {
    const place = h(selector, draw(this.value));
    this.#parts.push([place, draw]);
    return place;
  }

  take(value) {
    this.value = value;
  }

  show(value) {
    const key = document.activeElement.dataset.key;
    this.take(value);
    for (const [place, draw] of this.#parts) {
      const hadFocus = place.contains(document.activeElement);
      fill(place, draw(value));
      if (hadFocus) (place.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? place.closest("[tabindex]"))?.focus({ preventScroll: true });
    }
    this.page.changed();
  }
}
