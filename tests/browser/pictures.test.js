import assert from "node:assert/strict";
import { test } from "node:test";
import { hanoi, seenStacks, state, visit } from "./support.js";

test("the animation passes through the positions of `hanoi state`", async () => {
  for (const puzzle of ["4", "5 --pegs 4", "2 --rule cyclic", "--from ACC --to CAA --smallest 0"]) {
    await visit(`draw animation ${puzzle}`, {}, async (page) => {
      const moves = hanoi(`solve ${puzzle} --template {move}:_disk_{disk}_from_{from}_to_{to}`);
      for (const [before, words] of moves.trim().split("\n").entries()) {
        // After a rest of 1.5 s, these take a second a move.
        const captions = await page.evaluate((seconds) => {
          document.documentElement.pauseAnimations();
          document.documentElement.setCurrentTime(seconds);
          const all = [...document.querySelectorAll("text[opacity]")];
          const shown = all.filter((text) => getComputedStyle(text).opacity === "1");
          return shown.map((text) => text.textContent.trim());
        }, 1.5 + before + 0.95);
        assert.deepEqual(captions, [`Move ${words.replaceAll("_", " ")}`]);
        assert.deepEqual(await seenStacks(page), state(puzzle, before + 1).stacks, `${puzzle}, ${words}`);
      }
    });
  }
});

test("the animation keeps still where motion is to be reduced", () =>
  visit("draw animation 3", { reducedMotion: "reduce" }, async (page) => {
    await page.evaluate(() => document.documentElement.setCurrentTime(5));
    assert.deepEqual(await seenStacks(page), state("3", 0).stacks);
  }));

test("every picture is well-formed, and its words stay inside it", async () => {
  const largest = { rules: 16, towers: 64, steps: 16, animation: 10, tree: 10, graph: 7 };
  for (const { strategy } of JSON.parse(hanoi("explain -f json"))) largest[`idea -s ${strategy} --after 7`] = 7;
  for (const [name, most] of Object.entries(largest)) {
    for (const puzzle of [`${most}`, `3 --labels <b>,a&b,"a_very_long_name_for_a_peg"`]) {
      await visit(`draw ${name} ${puzzle}`, {}, async (page) => {
        const outside = await page.evaluate(() => {
          const paper = document.querySelector("svg > .paper").getBoundingClientRect();
          const sticksOut = (element) => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            return left < paper.left || right > paper.right || top < paper.top || bottom > paper.bottom;
          };
          const strays = [...document.querySelectorAll("text:not(.still *)")].filter(sticksOut);
          return [...strays, ...document.querySelectorAll("parsererror")].map((stray) => stray.textContent);
        });
        assert.deepEqual(outside, [], `${name} ${puzzle}`);
      });
    }
  }
});
