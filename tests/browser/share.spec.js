import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { marked } from "marked";
import { NINE_CHARACTERS, expect, test } from "./player.js";

const WIDENING = { py: "3.9", code: "b = 'aé我😀'.encode()\nb.decode()", at: "2:widen:3" };
const AWKWARD = [
  "",
  "s = '</script></str-scope></pre><img src=x onerror=alert(1)>'",
  "",
  'for t in ["&amp; | ``` \\| *a* _b_ {{ x }} {% y %} $& \'"]:',
  "\tprint(t)  ",
  "s.encode('<img src=x> &amp; | `` *a* _b_')",
  "",
].join("\n");

async function exported(page, player, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), player.press(name)]);
  await download.saveAs(test.info().outputPath(download.suggestedFilename()));
  return readFileSync(await download.path());
}

/** Each frame of a picture, as the browser's own decoder reads it. */
const decoded = (page, file, type) =>
  page.evaluate(
    async ([encoded, type]) => {
      const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)) });
      await decoder.tracks.ready;
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const [width, height] = [image.displayWidth, image.displayHeight];
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, width, height);
        const colours = { allocated: [0, 112, 79, 30], emoji: [250, 210, 45, 60], ink: [27, 34, 48, 30] };
        const count = ([red, green, blue, slack]) => {
          let found = 0;
          for (let at = 0; at < data.length; at += 4)
            found += Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < slack;
          return found;
        };
        frames.push({
          width,
          height,
          duration: image.duration,
          ...Object.fromEntries(Object.entries(colours).map(([name, colour]) => [name, count(colour)])),
        });
        image.close();
      }
      return frames;
    },
    [file.toString("base64"), type],
  );

const isAtRest = (frame) => frame.duration >= 1_500_000;

const parsedSvg = (page, file) =>
  page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    const texts = (selector) => [...svg.querySelectorAll(selector)].map((one) => one.textContent);
    return {
      tags: [...new Set([...svg.querySelectorAll("*")].map((one) => one.localName))],
      title: texts("title")[0],
      program: texts("desc")[0],
      texts: texts("text"),
    };
  }, file.toString());

test("a step's SVG and PNG hold the player's own picture, caption and version", async ({ page, player }) => {
  await player.open(WIDENING);
  const caption = await player.caption.textContent();
  await player.press("Share");
  await page.getByLabel("Width").selectOption("Phone");
  const file = await exported(page, player, "This step as SVG");
  const svg = await parsedSvg(page, file);
  expect(svg.title).toBe(caption);
  expect(svg.texts.join("").replaceAll(" ", "")).toContain(caption.replaceAll(" ", ""));
  expect(svg.texts).toEqual(
    expect.arrayContaining([
      "我",
      "😀",
      expect.stringMatching(/^116 bytes/),
      expect.stringMatching(/^CPython 3.9.23 · strscope/),
    ]),
  );
  expect(file.toString()).not.toMatch(/var\(|class=|style=|foreignObject|href/);

  const [png] = await decoded(page, await exported(page, player, "This step as PNG"), "image/png");
  expect([png.width, png.height]).toEqual([720, 2 * file.toString().match(/height="(\d+)"/)[1]]);
  expect(Math.min(png.allocated, png.emoji, png.ink)).toBeGreaterThan(300);
  await expect(page.getByText("free to reuse")).toBeVisible();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator(".preview .frame")).toHaveCSS("color-scheme", colorScheme);
    expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual(
      [],
    );
  }
});

test("a story's GIF, tall PNG and table have every step, in Chinese too", async ({ page, player }) => {
  await player.open({ py: "3.9", code: "s = '我😀'", lang: "zh-CN" });
  const captions = [];
  for (let stop = 0; stop <= Number(await player.slider.getAttribute("max")); stop++) {
    await player.slider.fill(String(stop));
    captions.push(await player.caption.textContent());
  }
  await player.press("分享");
  const frames = await decoded(page, await exported(page, player, "过程存为 GIF"), "image/gif");
  const rests = frames.filter(isAtRest);
  expect(new Set(rests.map((frame) => frame.ink)).size).toBe(captions.length);
  expect(rests.every((frame) => frame.emoji > 50)).toBe(true);

  const [tall] = await decoded(page, await exported(page, player, "过程存为长图"), "image/png");
  expect(tall.width).toBe(1520);
  expect(tall.height).toBeGreaterThan(captions.length * 500);
  expect(tall.emoji).toBeGreaterThan(captions.length * 100);

  const markdown = String(await exported(page, player, "Markdown 表格"));
  await page.setContent(marked.parse(markdown));
  await expect(page.locator("p")).toContainText("CPython 3.9");
  expect(
    await page
      .locator("tbody tr")
      .evaluateAll((rows) => rows.map(({ cells }) => `${cells[2].textContent} ${cells[3].textContent}`)),
  ).toEqual(captions);
});

test("a ten-step figure's GIF has the motion between its steps, loops, and is under 2 MB", async ({ page, player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, from: "2:decode:1", to: "2:value:1" });
  await expect(player.slider).toHaveAttribute("max", "9");
  await player.press("Share");
  const file = await exported(page, player, "Story as a GIF");
  expect(file.length).toBeLessThan(2_000_000);
  expect(file.includes("NETSCAPE2.0\x03\x01\0\0")).toBe(true);
  const frames = await decoded(page, file, "image/gif");
  const rests = frames.filter(isAtRest).map((frame) => frame.ink);
  expect(rests).toHaveLength(10);
  const between = frames.filter((frame) => !isAtRest(frame) && !rests.includes(frame.ink));
  expect(new Set(between.map((frame) => frame.ink)).size).toBeGreaterThan(20);
});

test("a video plays for as long as its steps take", async ({ page, player }) => {
  await player.open({ py: "3.9", code: NINE_CHARACTERS, from: "2:widen:1", to: "2:switch:1" });
  await player.press("Share");
  await exported(page, player, "Story as a video");
  const video = page.locator(".result video");
  await expect.poll(() => video.evaluate((one) => one.videoWidth)).toBe(1520);
  expect(await video.evaluate((one) => one.duration)).toBeGreaterThan(4);
});

test("the command draws what the player exports, and that is the player's own diagram", async ({ page, player }) => {
  for (const [index, { py, code, at }] of [
    WIDENING,
    { py: "3.13", code: "'n.md5'.strip('.md5')", at: "1:false-positive:1" },
    { py: "2.7", code: "u'汉<&>'.encode('gbk')", at: "1:rule:1" },
  ].entries()) {
    const render = (ending) => {
      const output = test.info().outputPath(`${index}.${ending}`);
      execFileSync("target/debug/strscope", ["render", "--python", py, "-c", code, "--at", at, "--output", output]);
      return readFileSync(output);
    };
    await page.setViewportSize({ width: 778, height: 900 });
    await player.open({ py, code, at });
    await player.press("Share");
    const svg = render("svg");
    expect(String(await exported(page, player, "This step as SVG"))).toBe(String(svg));
    const [[own], [browsers]] = [
      await decoded(page, render("png"), "image/png"),
      await decoded(page, await exported(page, player, "This step as PNG"), "image/png"),
    ];
    expect([own.width, own.height]).toEqual([browsers.width, browsers.height]);
    expect(Math.abs(Math.log(own.ink / browsers.ink))).toBeLessThan(0.4);

    // The same scene, where the stage is as wide and has all the height that it wants.
    const preview = page.locator(".preview str-scope");
    await page.setViewportSize({ width: 1200, height: 900 });
    await preview.evaluate((one) => (one.style.cssText = "width: 758px; max-width: none; height: 1500px"));
    await expect(preview.locator("figure")).toHaveJSProperty("clientWidth", 728);
    const looks = (root, text) => {
      const holder = document.body.appendChild(document.createElement("div"));
      holder.attachShadow({ mode: "open" }).innerHTML = text ?? "";
      const diagram = text ? holder.shadowRoot.querySelector("#diagram") : root.querySelector("svg");
      const origin = diagram.getScreenCTM();
      // The player joins neighbouring cells' texts into one element, so each character is taken alone.
      const places = (one) =>
        [...one.textContent]
          .filter((ch) => ch.trim())
          .map((ch) => {
            const { f } = one.getScreenCTM().translate(0, one.y.baseVal[0]?.value ?? 0);
            return [ch, Math.round(f - origin.f), getComputedStyle(one).fill].join();
          });
      return [...diagram.querySelectorAll("text")].flatMap(places).sort();
    };
    const drawn = await preview.locator("figure").evaluate(looks, String(svg));
    expect(drawn.length).toBeGreaterThan(10);
    await expect.poll(() => preview.locator("figure").evaluate(looks, null)).toEqual(drawn);
  }
});

test("an author's caption stays text in every export", async ({ page, player, blog }) => {
  const words = "</text><img src=x onerror=alert(1)> | *a* &amp;";
  await player.open({ code: "s = 'é'", to: "1:decode:1", caption: `1 ${words}` });
  await player.press("Share");
  await page.locator(".preview").getByRole("slider").press("Home");
  const svg = await parsedSvg(page, await exported(page, player, "This step as SVG"));
  expect([svg.title, svg.tags.includes("img")]).toEqual([words, false]);
  await blog({ html: marked.parse(String(await exported(page, player, "Markdown table"))) });
  await expect(page.locator("td").nth(2)).toHaveText(words);
});

test("a long export shows progress and can be cancelled, and one past the limit is refused", async ({
  page,
  player,
}) => {
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await player.open({ code: "s = 'aé我😀'\n".repeat(6), py: "3.9" });
  await player.press("Share");
  await player.press("Story as a GIF");
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await player.press("Cancel");
  await expect(page.locator("body > str-scope, progress")).toHaveCount(0);
  await player.open({ code: "s = 'aé我😀'\n".repeat(9), py: "3.9", detail: "every" });
  await player.press("Share");
  await player.press("Story as a tall PNG");
  await expect(player.alert).toContainText("the limit is 120");
  expect(downloads).toEqual([]);
});

test("awkward text survives the link, its QR code, both snippets and the exports, and stays text", async ({
  page,
  player,
  blog,
}) => {
  await player.open({ code: AWKWARD, at: "5" });
  await player.press("Share");
  await page.getByLabel("Readers can edit").check();
  await expect(page.locator(".preview textarea")).toHaveValue(AWKWARD);
  const [link, element, iframe] = await page
    .locator(".copy > label > textarea")
    .evaluateAll((all) => all.map((box) => box.value));
  const { side, pixels } = await page.getByAltText("QR code").evaluate(async (image) => {
    await image.decode();
    const side = image.naturalWidth;
    const context = new OffscreenCanvas(side, side).getContext("2d");
    context.drawImage(image, 0, 0);
    return { side, pixels: context.getImageData(0, 0, side, side).data };
  });
  expect(jsQR(pixels, side, side).data).toBe(link);

  const svg = await parsedSvg(page, await exported(page, player, "This step as SVG"));
  expect(svg.program).toBe(AWKWARD);
  expect(svg.texts.join("")).toContain("</script></str-scope></pre><img src=x onerror=alert(1)>");
  expect(svg.tags.sort().join(" ")).toBe("circle defs desc g marker path pattern rect svg text title tspan");
  await blog({ html: marked.parse(String(await exported(page, player, "Markdown table"))) });
  expect(await page.locator("pre").textContent()).toBe(AWKWARD);
  await expect(page.locator("img, script, em, a")).toHaveCount(0);
  await expect(page.locator("table")).toContainText("unknown encoding: <img src=x> &amp; | `` *a* _b_");

  await player.open(new URL(link).hash);
  await expect(player.text).toHaveValue(AWKWARD);
  for (const html of [element + iframe, marked.parse(`Before\n\n${element}\n\n${iframe}\n\nAfter`)]) {
    await blog({ html });
    for (const place of [page, page.locator("iframe").contentFrame()]) {
      await expect(place.locator("textarea")).toHaveValue(AWKWARD);
      await expect(place.locator(".context")).toContainText("Line 5");
      await expect(place.locator("img")).toHaveCount(0);
    }
  }
});

test("a file's own bytes survive the element", async ({ page, player, blog }) => {
  await player.open("#py=2.7&file=%23%20coding%3A%20gbk%0Aprint%20repr('%BA%BA')");
  await player.press("Share");
  await blog({ html: await page.getByRole("textbox", { name: "Element" }).inputValue() });
  await expect(player.caption).toBeVisible();
  expect(await player.finish()).toBe("'\\xba\\xba'\n");
});

test("keys typed in the dialog reach only its own fields and its preview", async ({ page, player }) => {
  await player.open(WIDENING);
  const behind = page.locator("main str-scope");
  const link = await behind.evaluate((one) => one.handle.link());
  await player.press("Share");
  const site = page.getByLabel("Only this computer");
  await site.clear();
  await site.pressSequentially("https://ada-dev.example/docs/");
  await expect(site).toHaveValue("https://ada-dev.example/docs/");
  await page.getByLabel("Readers can edit").press("Space");
  const preview = page.locator(".preview");
  await preview.getByRole("slider").press("Home");
  await expect(preview.getByRole("slider")).toHaveValue("0");
  await preview.getByRole("textbox").clear();
  await preview.getByRole("textbox").pressSequentially("d = 'a' + '-'");
  await expect(preview.locator("textarea")).toHaveValue("d = 'a' + '-'");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await behind.evaluate(async (one) => (await one.settled()).link())).toBe(link);
});

test("a double click opens one dialog, and makes one file", async ({ page, player }) => {
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await player.open(WIDENING);
  await page.getByRole("button", { name: "Share" }).dblclick();
  await page.getByRole("button", { name: "This step as SVG" }).dblclick({ delay: 150 });
  await expect(page.getByAltText("The exported picture")).toBeVisible();
  await exported(page, player, "Markdown table");
  await expect(page.locator("dialog")).toHaveCount(1);
  expect(downloads).toEqual(["strscope-step.svg", "strscope-steps.md"]);
});

test.describe("inside WeChat", () => {
  test.use({
    userAgent:
      "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 MicroMessenger/8.0.40",
  });

  test("an export is a picture to press and hold, or text to copy, and is not called saved", async ({
    page,
    player,
  }) => {
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    await player.open({ code: "s = 'é'" });
    await player.press("Share");
    const picture = page.getByAltText("The exported picture");
    for (const [name, type] of [
      ["This step as PNG", "png"],
      ["Story as a GIF", "gif"],
    ]) {
      await player.press(name);
      await expect(picture).toHaveAttribute("src", new RegExp(`^data:image/${type};base64,`), { timeout: 60_000 });
      await expect(picture).toBeInViewport();
      await expect(page.locator(".result")).toContainText("press and hold the picture");
      await expect(page.locator(".result")).not.toContainText("Saved");
    }
    await player.press("This step as SVG");
    await expect(page.getByRole("textbox", { name: "SVG" })).toHaveValue(/^<svg/);
    expect(downloads).toEqual([]);
  });
});

test("an export uses a file too large for the link, and the dialog says that the link lacks it", async ({
  page,
  player,
}) => {
  await player.open({ code: "len(open('big.txt').read())" });
  await page
    .locator(".folder input[type=file]")
    .setInputFiles({ name: "big.txt", mimeType: "", buffer: Buffer.from("a".repeat(70_000)) });
  await expect(page).toHaveURL(/kept=/);
  await player.press("Share");
  await expect(page.getByRole("dialog")).toContainText("leave out files past 64 KiB");
  expect(String(await exported(page, player, "Markdown table"))).toMatch(/70,?000/);
});
