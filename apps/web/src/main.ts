import { init } from "urto";
import { getElement, type Screen, setText } from "./page.js";
import { Playground } from "./playground.js";
import { Shooter } from "./shooter.js";

const screenFactories = {
  shooter: (): Screen => new Shooter(),
  playground: (): Screen => new Playground(),
};
const screens: Partial<Record<keyof typeof screenFactories, Screen>> = {};
let current: Screen;

function navigate(): void {
  const name = location.hash === "#playground" ? "playground" : "shooter";
  for (const link of document.querySelectorAll("nav a")) {
    const page = link.getAttribute("href")?.slice(1);
    getElement(`${page}-page`).hidden = page !== name;
    link.setAttribute("aria-current", page === name ? "page" : "false");
  }
  screens[name] ??= screenFactories[name]();
  current = screens[name];
}

addEventListener("error", (event) => setText("problem", event.message));
await init();
navigate();
addEventListener("hashchange", navigate);
addEventListener("keyup", (event) => current.key(event, false));
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) current.key(event, true);
});

let last = 0;
requestAnimationFrame(function tick(now) {
  current.frame(Math.min((now - last) / 1000, 0.05));
  last = now;
  requestAnimationFrame(tick);
});
