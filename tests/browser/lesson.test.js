import assert from "node:assert/strict";
import { test } from "node:test";
import { hanoi, seenStacks, state, visit } from "./support.js";

const still = { reducedMotion: "reduce" };

/**
 * Every part of the page must show the position after so many moves.
 * @param {import("./support.js").Page} page
 * @param {string} puzzle
 * @param {number} moves
 */
async function assertAt(page, puzzle, moves) {
  const { stacks, position } = state(puzzle, moves);
  assert.equal(await page.inputValue("#slider"), String(moves));
  assert.deepEqual(await seenStacks(page), stacks);
  assert.equal(await page.textContent("#position"), position);
  if (moves === 0) return;
  const steps = JSON.parse(hanoi(`explain ${puzzle} --move ${moves} -f json`));
  assert.deepEqual(await page.locator(".reason").allTextContents(), steps.map(({ reason }) => reason));
  const { calls } = steps.find(({ strategy }) => strategy === "recursive").state;
  assert.equal(await page.locator(".call.open").count(), calls.length);
  assert.match(await page.getAttribute(".call.now", "data-moves"), new RegExp(` ${moves} `));
}

test("the buttons step through every move, and the ring follows in the graph", () =>
  visit("explain 3", still, async (page) => {
    for (let moves = 0; moves <= 7; moves++) {
      await assertAt(page, "3", moves);
      const ring = await page.locator("#here").boundingBox();
      const label = await page.locator("#graph text", { hasText: state("3", moves).position }).boundingBox();
      assert.ok(Math.abs(ring.y + ring.height / 2 - label.y - label.height / 2) < 3);
      assert.ok(Math.abs(ring.x + ring.width / 2 - label.x - label.width / 2) < 3);
      await page.click("#forward");
    }
    await assertAt(page, "3", 7);
    await page.click("#back");
    await assertAt(page, "3", 6);
  }));

test("the keys step, wherever the focus is", async () => {
  const puzzle = "5 --from C --to B --smallest 0";
  const presses = { ArrowLeft: 0, ArrowRight: 1, PageDown: 2, End: 31, PageUp: 30, Home: 0 };
  await visit(`explain ${puzzle}`, still, async (page) => {
    for (const focus of ["body", "#slider", "#speed"]) {
      await page.focus(focus);
      for (const [key, moves] of Object.entries(presses)) {
        await page.keyboard.press(key);
        await assertAt(page, puzzle, moves);
      }
    }
  });
});

test("the slider, a call and --move seek in the largest page", () =>
  visit("explain 10 --move 700", still, async (page) => {
    await assertAt(page, "10", 700);
    for (const moves of [341, 1023, 0]) {
      await page.fill("#slider", String(moves));
      await assertAt(page, "10", moves);
    }
    await page.click("[data-moves='513 768 1023'] text.muted");
    await assertAt(page, "10", 768);
  }));

test("it plays at the chosen speed, pauses, and stops at the goal", () =>
  visit("explain 4", still, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.click("#forward");
    await page.keyboard.press("Space");
    await page.clock.runFor(2500);
    await page.keyboard.press("Space");
    await page.clock.runFor(5000);
    await assertAt(page, "4", 4);
    await page.keyboard.press("+");
    await page.click("#play");
    await page.clock.runFor(2200);
    await assertAt(page, "4", 9);
    await page.clock.runFor(10_000);
    await assertAt(page, "4", 15);
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("a disk flies, unless motion is to be reduced", async () => {
  for (const [reducedMotion, flights] of [["no-preference", 1], ["reduce", 0]]) {
    await visit("explain 3 --move 3", { reducedMotion }, async (page) => {
      for (const [button, moves] of [["#forward", 4], ["#back", 3]]) {
        const flying = await page.$eval(button, (it) => (it.click(), document.getAnimations().length));
        assert.equal(flying, flights);
        await assertAt(page, "3", moves);
      }
    });
  }
});

test("labels stay text", async () => {
  const puzzle = "3 --labels <b>,a&amp;b,</script><!--";
  await visit(`explain ${puzzle} --move 1`, still, async (page) => {
    await assertAt(page, puzzle, 1);
    assert.equal(await page.title(), "The Tower of Hanoi: 3 disks from <b> to </script><!--");
    assert.match(await page.textContent("#towers"), /a&amp;b/);
    assert.equal(await page.locator("b").count(), 0);
  });
});

test("it fits a phone and a projector, in light and dark", async () => {
  for (const [width, height, colorScheme] of [[360, 740, "dark"], [1280, 720, "light"], [1920, 1080, "dark"]]) {
    await visit("explain 10 --move 341", { viewport: { width, height }, colorScheme }, async (page) => {
      const seen = await page.evaluate(() => ({
        width: document.documentElement.scrollWidth,
        bottom: document.querySelector("#formulations").getBoundingClientRect().bottom,
        paper: getComputedStyle(document.body).backgroundColor,
      }));
      assert.equal(seen.width, width);
      assert.ok(width < height || seen.bottom <= height, `${seen.bottom} of ${height}`);
      assert.equal(seen.paper === "rgb(255, 255, 255)", colorScheme === "light");
    });
  }
});
