import { NINE_CHARACTERS, expect, test } from "./player.js";

/** Places are measured from the diagram's corner. */
const centres = (locator) =>
  locator.evaluateAll((all) =>
    all.map((one) => {
      const [box, corner] = [one, one.closest("svg")].map((element) => element.getBoundingClientRect());
      return [box.x + box.width / 2 - corner.x, box.y + box.height / 2 - corner.y];
    }),
  );

/** Where each flying byte is at the start, middle and end of its flight. */
async function flightPaths(page, press) {
  // Animations hold still, so that nothing depends on how fast this machine is.
  await page.locator("str-scope").evaluate(({ shadowRoot }) => {
    shadowRoot.adoptedStyleSheets[0].insertRule(".flight { animation-play-state: paused !important }");
  });
  await press();
  await expect(page.locator(".flight").first()).toBeAttached();
  return page.locator(".flight").evaluateAll((flights) =>
    flights.map((flight) => {
      const [animation] = flight.getAnimations();
      const { delay, duration } = animation.effect.getTiming();
      const [from, middle, to] = [0, 0.5, 0.999].map((fraction) => {
        animation.currentTime = delay + fraction * duration;
        const [box, corner] = [flight.querySelector("rect"), flight.closest("svg")].map((one) =>
          one.getBoundingClientRect(),
        );
        return [box.x + box.width / 2 - corner.x, box.y + box.height / 2 - corner.y];
      });
      return { hex: flight.textContent, from, middle, to };
    }),
  );
}

const settled = (page) =>
  page.evaluate(() =>
    Promise.allSettled(
      document
        .querySelector("str-scope")
        .shadowRoot.getAnimations()
        .filter((one) => one.playState === "running")
        .map((one) => one.finished),
    ),
  );
const near = ([x, y]) => [expect.closeTo(x, -0.5), expect.closeTo(y, -0.5)];

test.describe("with motion", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("bytes travel from the input to their slot, and back again", async ({ page, player }) => {
    await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:switch:1" });
    const forwards = await flightPaths(page, () => player.press("Next →"));
    await settled(page);
    const inputs = await centres(page.locator(".cell.marked > rect"));
    const [slot] = await centres(page.locator(".slot.changed > rect"));
    expect(forwards.map((flight) => flight.hex)).toEqual(["E6", "88", "91"]);
    expect(forwards.map((flight) => flight.from)).toEqual(inputs.map(near));
    for (const { from, middle, to } of forwards) {
      expect(to).toEqual(near(slot));
      expect(middle[1]).toBeGreaterThan(from[1] + 20);
      expect(middle[1]).toBeLessThan(to[1] - 20);
    }

    const backwards = await flightPaths(page, () => player.press("← Back"));
    expect(backwards.map((flight) => flight.from)).toEqual(inputs.map(() => near(slot)));
    expect(backwards.map((flight) => flight.to)).toEqual(inputs.map(near));
  });

  test("a copy travels from the old block to the new", async ({ page, player }) => {
    await player.open({ py: "3.9", code: "s = 'ab我'", at: "1:widen:1" });
    const flights = await flightPaths(page, () => player.press("Next →"));
    await settled(page);
    const old = await centres(page.locator(".card.freed .slot > rect"));
    const fresh = await centres(page.locator(".card:not(.freed) .slot > rect"));
    expect(flights).toMatchObject([
      { hex: "61", from: near(old[0]), to: near(fresh[0]) },
      { hex: "62", from: near(old[1]), to: near(fresh[1]) },
    ]);
  });

  test("pointers swing, a shrinking block closes up, and landed bytes are cleared away", async ({ page, player }) => {
    await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:alloc:2" });
    await page.evaluate(() => {
      window.moved = [];
      const note = ({ target, propertyName, animationName }) =>
        window.moved.push(`${target.classList[0]} ${propertyName ?? animationName}`);
      for (const type of ["transitionrun", "animationstart"])
        document.querySelector("str-scope").shadowRoot.addEventListener(type, note);
    });
    await player.press("Next →");
    await expect.poll(() => page.evaluate(() => window.moved)).toContain("arrow d");
    await player.press("Next →");
    await expect(page.locator(".flight")).toHaveCount(3);
    await expect(page.locator(".flight")).toHaveCount(0);
    await player.press("Next →");
    await settled(page);
    await player.press("Next allocation");
    await expect(player.caption).toContainText("shrinks from 128 to 92");
    await expect
      .poll(() => page.evaluate(() => window.moved))
      .toEqual(expect.arrayContaining(["outline width", "slot vanish"]));
  });

  test("a new card fades in at a step, but is there at once when the slider is dragged or a key is typed", async ({
    page,
    player,
  }) => {
    const watch = () =>
      page.locator("figure").evaluate((figure) => {
        window.faded = [];
        figure.ontransitionrun = ({ target, propertyName }) =>
          propertyName === "opacity" && window.faded.push(target.classList[0]);
      });
    const moving = () => page.locator("figure").evaluate((figure) => figure.getAnimations({ subtree: true }).length);
    await player.open({ py: "3.9", code: NINE_CHARACTERS });
    await player.press("Story");
    await page.getByRole("slider").fill("5");
    await expect(page.locator(".progress")).toContainText("Step 6");
    expect(await moving()).toBe(0);
    await page.getByRole("textbox").fill("s = 'ab我'");
    await expect(player.figure).toContainText("我");
    expect(await moving()).toBe(0);

    await page.getByRole("slider").fill("0");
    await watch();
    await player.press("Next allocation");
    await expect.poll(() => page.evaluate(() => window.faded)).toContain("card");
  });
});

test("with reduced motion, nothing moves", async ({ page, player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, at: "2:switch:1" });
  await player.press("Next →");
  await expect(player.caption).toContainText("goes into slot 0");
  expect(await page.evaluate(() => document.querySelector("str-scope").shadowRoot.getAnimations().length)).toBe(0);
  await expect(page.locator(".flight:visible")).toHaveCount(0);
});
