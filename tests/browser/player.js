// Serves the built site from a sub-path, and drives the player as a user would.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import serve from "serve-handler";

/** @import { Page } from "@playwright/test" */

const SUB_PATH = "/some/sub-path/";

export const NINE_CHARACTERS = "b = '我是一个自由开发者'.encode()\nb.decode()";

export const LESSONS = readdirSync("static/pages/en").flatMap((name) => name.match(/^\d+-(.*)\.md$/)?.slice(1) ?? []);

export class Player {
  /**
   * @param {Page} page
   * @param {string} site
   */
  constructor(page, site) {
    this.page = page;
    this.site = site;
    /** Where requests may go. */
    this.origins = [site, "about:", "data:", "blob:", "file:"];
    this.program = page.getByRole("textbox");
    /** The program as the player has it. Once the editor has come, this is hidden behind that. */
    this.text = page.locator("str-scope textarea");
    this.caption = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.slider = page.getByRole("slider");
    this.figure = page.locator("figure");
  }

  /** @param {Record<string, string> | string} [link] A fragment, or its fields. */
  async open(link = "#page=player") {
    const fields = Object.entries(link).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    await this.page.goto("about:blank");
    await this.page.goto(this.site + (typeof link === "string" ? link : `#${fields.join("&")}`));
    await expect(this.caption).toBeVisible();
    await this.idle();
  }

  /** Waits out any download or long run. Until then there are no steps to read or to go to. */
  async idle() {
    await expect(this.page.locator("[aria-busy]")).toHaveCount(0, { timeout: 30_000 });
    // Until a player has its second part, what is done to it takes effect late.
    await this.page
      .locator("str-scope")
      .evaluateAll((all) => Promise.all(all.map((one) => Object(one).handle && Object(one).settled())).then(() => {}));
    await expect(this.page.locator(".editor:not(.fixed, [data-rich])")).toHaveCount(0);
  }

  /** Opens a page that is not the full player. @param {string} fields */
  async visit(fields) {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.site}#${fields}`);
    await expect(this.page.locator("main h1")).toBeAttached();
  }

  /** Has the first page fetch its small files one by one, so that a test can hold or break one of them. */
  async doWithoutOpening() {
    await this.page.route("**/opening-*", (route) => route.abort());
  }

  /** Playwright's clock only logs what a timer throws. A browser tells the page, which is how a player learns of a trap. */
  async installClock() {
    await this.page.clock.install();
    const reportErrors = () => {
      const set = window.setTimeout;
      /** @type {(action: Function, delay?: number, ...given: unknown[]) => number} */
      Object(window).setTimeout = (action, delay, ...given) =>
        set(() => {
          try {
            action(...given);
          } catch (problem) {
            reportError(problem);
          }
        }, delay);
    };
    await this.page.addInitScript(reportErrors);
  }

  /** The page writes its address a moment after a change. This waits for that, and gives the fragment. */
  async address() {
    const link = await this.page.locator("str-scope").evaluate(async (one) => (await Object(one).settled()).link());
    await expect(this.page).toHaveURL(this.site + link);
    return link;
  }

  /** Starts every player that the page shows, however far down, and waits for them. */
  async startAll() {
    await this.page
      .locator("str-scope:visible")
      .evaluateAll((all) => Promise.all(all.map((one) => Object(one).settled())).then(() => {}));
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} id */
  async choose(id) {
    await this.page.locator("#examples").selectOption(id);
    await expect(this.page.locator("#examples")).toHaveValue(id);
    await this.idle();
    await expect(this.figure.locator("svg")).toBeVisible();
  }

  /** Goes to the last step, and gives what the terminal then shows. */
  async finish() {
    await this.idle();
    await this.slider.press("End");
    return this.page.locator(".terminal pre").textContent();
  }

  /** Steps forward to the next caption that has `words`. @param {string} words */
  async stepTo(words) {
    await this.idle();
    while (!(await this.caption.textContent())?.replaceAll("\u00a0", " ").includes(words)) {
      const stop = Number(await this.slider.inputValue());
      expect(stop, `no step says "${words}"`).toBeLessThan(Number(await this.slider.getAttribute("max")));
      await this.slider.fill(String(stop + 1));
    }
  }

  /** The size line of each block that is made or resized, at every stop of `line`, without repeats. @param {number} line */
  async blockSizes(line) {
    await this.idle();
    const sizes = new Set();
    const last = Number(await this.slider.getAttribute("max"));
    for (let stop = 0; stop <= last; stop++) {
      await this.slider.fill(String(stop));
      if ((await this.page.locator(".context").textContent()) === `Line ${line} · running`) {
        const texts = await this.figure.locator(".card:is(.allocated, .resized) .size").allTextContents();
        texts.forEach((text) => sizes.add(text.split(" · ")[0]));
      }
    }
    return [...sizes];
  }
}

/** Serves on a loopback port of its own. @param {import("node:http").RequestListener} answer */
async function listen(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close() };
}

/** Opens a page of some other site: its HTML, or else the path of a file in `folder`.
 * @typedef {(post: { html?: string, folder?: string, path?: string, policy?: string }) => Promise<void>} Blog */

/** @type {import("@playwright/test").Fixtures<{ player: Player, blog: Blog }, { site: string }, { page: Page }>} */
const fixtures = {
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { origin, close } = await listen((request, response) => {
        if (!request.url?.startsWith(SUB_PATH)) return response.writeHead(404).end();
        request.url = request.url.slice(SUB_PATH.length - 1).replace(/^\/$/, "/index.html");
        return serve(request, response.setHeader("Access-Control-Allow-Origin", "*"), {
          public: "dist",
          cleanUrls: false,
        });
      });
      await use(origin + SUB_PATH);
      close();
    },
    { scope: "worker" },
  ],

  blog: async ({ page, player }, use) => {
    /** @type {Parameters<Blog>[0]} */
    let post = {};
    const { origin, close } = await listen((request, response) => {
      if (post.policy) response.setHeader("Content-Security-Policy", post.policy);
      if (request.url !== "/")
        return post.folder
          ? serve(request, response, { public: post.folder, cleanUrls: false })
          : response.writeHead(404).end();
      return response
        .writeHead(200, { "Content-Type": "text/html; charset=utf-8" })
        .end(`<!doctype html><html lang="en"><title>Post</title>${post.html}`);
    });
    player.origins.push(`${origin}/`);
    await use(async (wanted) => {
      post = wanted;
      await page.goto("about:blank");
      await page.goto(origin + (post.path ?? "/"));
    });
    close();
  },

  // Every test also proves that nothing panics, and that no request leaves the site.
  player: async ({ page, site }, use) => {
    /** @type {string[]} */
    const faults = [];
    const player = new Player(page, site);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // Only by trying can an embed find out that a policy forbids its worker.
      const isExpected = /^Failed to load|worker from 'blob:.*Content Security Policy/s.test(message.text());
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!player.origins.some((origin) => request.url().startsWith(origin))) faults.push(request.url());
    });
    await use(player);
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
