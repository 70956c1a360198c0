// One strategy: its picture, its reason and its program.
import { find } from "./dom.js";

/** @import { Frame, Strategy } from "./data.js" */

export class Card {
  element = find("article", HTMLElement, document.importNode(find("#card", HTMLTemplateElement).content, true));
  #language = find("select", HTMLSelectElement, this.element);
  /** @type {number | undefined} */
  #branch;

  /** @param {Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
    const { name, title, idea, legend, cost, programs } = strategy;
    const texts = { h2: `${name}: ${title}`, ".idea": idea, ".legend": legend, ".cost": cost };
    for (const [selector, words] of Object.entries(texts)) this.#part(selector).textContent = words;
    for (const option of this.#language.options) option.disabled = !(option.value in programs);
    this.#language.addEventListener("change", () => this.#showProgram());
  }

  /**
   * @param {Frame} frame
   * @param {string[]} lines
   */
  show({ reason, branch, picture = [] }, lines) {
    this.#part(".sketch").innerHTML = picture.map((line) => lines[line]).join("\n");
    this.#part(".reason").textContent = reason ?? this.strategy.idea;
    this.#branch = branch;
    this.#showProgram();
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.element);
  }

  #showProgram() {
    const { text, printing } = this.strategy.programs[this.#language.value];
    const marked = this.#branch === undefined ? -1 : printing[this.#branch];
    const rows = text.trimEnd().split("\n").map((line, number) => {
      const row = document.createElement(number === marked ? "mark" : "span");
      row.textContent = `${line}\n`;
      return row;
    });
    const box = this.#part("pre");
    box.replaceChildren(...rows);
    box.scrollTop = marked < 0 ? 0 : rows[marked].offsetTop - 0.6 * box.clientHeight;
    this.#part(".printing").textContent = rows[marked]?.textContent ?? "";
  }
}
