// A step changes the elements that the last one left, and the panes beside the stage follow it a moment later.

import { expect, test } from "./player.js";

const PROGRAM = "b = 'Zoë 我是 😀'.encode()\ns = b.decode().strip('😀 ')\nparts = s.split()\nparts[1].encode('gbk')";

for (const detail of ["lines", "story"]) {
  test(`a picture of ${detail} is the same by any way that leads to it`, async ({ page, player }) => {
    await player.open({ py: "3.9", code: PROGRAM, detail });
    const [count, differing] = await page.locator("str-scope").evaluate(async (scope) => {
      const isBlank = ({ name, value }) => value === "" || (value === "0" && name !== "tabindex");
      const spelled = (one) => {
        const attributes = [...one.attributes].filter((own) => !isBlank(own)).map((own) => `${own.name}=${own.value}`);
        return [
          one.localName,
          attributes.sort(),
          one.children.length ? [...one.children].map(spelled) : one.textContent,
        ];
      };
      const handle = await scope.settled();
      const pictureAt = async (stop) => {
        handle.seek(stop);
        await scope.settled();
        return JSON.stringify(spelled(scope.shadowRoot.querySelector("figure svg > g")));
      };
      const [panes, count, differing] = [scope.getAttribute("panes"), handle.stops(), []];
      for (let stop = 0; stop < count; stop++) {
        // Without its pane the picture is thrown away, and so it is drawn from nothing.
        handle.seek(stop);
        for (const shown of ["controls", panes]) {
          scope.setAttribute("panes", shown);
          await scope.settled();
        }
        const fresh = await pictureAt(stop);
        for (const from of [stop - 1, stop + 1, stop * 7 + 3, stop + 19]) {
          await pictureAt((from + count) % count);
          if ((await pictureAt(stop)) !== fresh) differing.push(`${from} to ${stop}`);
        }
      }
      return [count, differing];
    });
    expect(count).toBeGreaterThan(3);
    expect(differing).toEqual([]);
  });
}

test("the panes beside the stage catch up by themselves, and at once for a script that waits", async ({
  page,
  player,
}) => {
  await player.open({ py: "3.9", code: PROGRAM });
  const [line, stack] = [page.locator(".cm-at-work"), page.locator(".stack")];
  await player.slider.press("End");
  await expect(line).toContainText("parts[1]");
  const seen = await page.locator("str-scope").evaluate(async (scope) => {
    const { step, steps } = await scope.goTo("2:widen:1");
    for (const stop of [steps, step - 1]) {
      scope.handle.seek(stop);
      await scope.settled();
    }
    return [".cm-at-work", ".stack"].map((pane) => scope.shadowRoot.querySelector(pane).textContent);
  });
  expect(seen).toEqual([expect.stringContaining("b.decode()"), expect.stringContaining("unicode_decode_utf8")]);
  await player.slider.press("Home");
  await expect(stack).not.toContainText("unicode_decode_utf8");
  await expect(line).toContainText("Zoë");
});
