// embed.html: one player, set by the fragment, that tells the page around it how high it is.
// The build publishes it as it does embed.js, and it uses only what any other page could.

import "./embed.js";
import { parse } from "./fragment.js";

const ATTRIBUTES = ["panes", "theme", "editable", "autoplay", "beside"];

const [main, player] = [document.createElement("main"), document.createElement("str-scope")];
main.append(player);

function follow() {
  const fields = parse(location.hash);
  const title = ["strscope", fields.code?.trim().split("\n")[0].slice(0, 60)].filter(Boolean).join(": ");
  document.title = title;
  main.setAttribute("aria-label", title);
  document.documentElement.lang = player.lang = (fields.lang ?? navigator.language).toLowerCase().startsWith("zh")
    ? "zh-CN"
    : "en";
  for (const name of ATTRIBUTES) {
    if (name in fields) player.setAttribute(name, fields[name]);
    else player.removeAttribute(name);
  }
  player.style.height = /^\d+$/.test(fields.height ?? "") ? `${fields.height}px` : "";
  player.setAttribute("link", location.hash);
}

// A browser that is too old gets as far as this, and the element tells it so.
document.body.style.margin = "0";
document.getElementById("waiting")?.replaceWith(main);
follow();
addEventListener("hashchange", follow);
// The player is dark where the text around it is light.
addEventListener("message", ({ source, data }) => {
  if (source === parent && typeof data === "string" && CSS.supports("color", data)) main.style.color = data;
});
new ResizeObserver(() =>
  parent.postMessage({ type: "strscope:height", height: Math.ceil(main.getBoundingClientRect().height) }, "*"),
).observe(main);
