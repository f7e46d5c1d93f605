// Uses the report in the frame as a reader would, and writes what it saw into its own page.
// @ts-check
"use strict";

/** @param {number} ms */
const wait = (ms) => new Promise((done) => setTimeout(done, ms));

/**
 * The files of the entries that are open and on view.
 * @param {Document} page
 */
const opened = (page) => onView(page, ".entry[open] > summary code");

/** @type {(page: Document, selector: string) => (string | undefined)[]} */
const onView = (page, selector) =>
  [...page.querySelectorAll(selector)].filter((it) => it.checkVisibility()).map((it) => it.textContent?.trim());

/** @param {Document} page */
const fits = (page) => [...page.querySelectorAll("html, section")].every((it) => it.scrollWidth <= it.clientWidth);

/**
 * Loads another page in the frame.
 * @param {string} address
 * @returns {Promise<Document>}
 */
function visit(address) {
  const frame = document.getElementsByTagName("iframe")[0];
  return new Promise((done) => {
    frame.onload = () => done(/** @type {Document} */ (frame.contentDocument));
    frame.src = address;
  });
}

/** @type {Record<string, (page: Document, find: (selector: string) => HTMLElement) => Promise<unknown>>} */
const scenarios = {
  async replay(page, find) {
    /** @type {string[]} */
    const seen = [];
    const note = () => {
      const drops = page.querySelectorAll("aside .canteen .full").length;
      const [attempt, status] = ["aside [aria-pressed=true]", "aside output"].map((it) => find(it).textContent?.trim());
      seen.push(`${attempt}, ${drops} drops: ${status}`);
    };
    /** @param {string} name */
    const press = (name) => [...find("aside .controls").querySelectorAll("button")].find((it) => it.textContent === name)?.click();
    note();
    for (const presses of [["Step"], ["Step", "Step", "Step", "Step"], ["Back"]]) {
      presses.forEach(press);
      note();
    }
    press("Play");
    await wait(10000);
    note();
    return seen;
  },

  // Opens an entry, and takes its address to the next build of the page.
  async share(page, find) {
    const link = find(".challenge .ranks a");
    const opens = [];
    for (const _ of ["first", "second"]) {
      link.click();
      await wait(100);
      opens.push(opened(page));
      find(".entry[open]").removeAttribute("open");
    }
    find(".entries").setAttribute("open", "");
    [...page.querySelectorAll("code")].find((it) => it.textContent === "zoe é.sh")?.click();
    const next = await visit(`next.html${page.location.hash}`);
    opens.push(opened(next));
    const gone = await visit("page.html#answer/nobody.sh");
    return { opens, warns: gone.getElementById("missing")?.checkVisibility() };
  },

  async search(page, find) {
    const visible = (/** @type {string} */ selector) => onView(page, selector);
    const rows = visible("#overall tbody tr").length;
    const scrollers = [...page.querySelectorAll("main *")].filter((it) => it.checkVisibility() && getComputedStyle(it).overflowY === "auto" && it.scrollHeight > it.clientHeight);
    const box = /** @type {HTMLInputElement} */ (find("search input"));
    box.value = "R5";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    const offered = visible("search a").slice(0, 3);
    find("search li:nth-child(3) a").click();
    await wait(100);
    const view = visible("#author > :is(h2, p), #author td");
    find("#author td a").click();
    await wait(100);
    return { rows, scrollers: scrollers.length, offered, view, opened: opened(page) };
  },

  async names(page, find) {
    /** @type {Record<string, string | undefined>} */
    const shown = {};
    const box = /** @type {HTMLInputElement} */ (find("search input"));
    for (const typed of ["al", "@ada", "jose", "LEAN", "zoe", "zoë", "#@Lea", "#%40JOSÉ", "#@jose", "#@le", "#@%"]) {
      if (typed.startsWith("#")) page.location.hash = typed;
      else {
        box.value = typed;
        box.dispatchEvent(new Event("input", { bubbles: true }));
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      }
      await wait(100);
      shown[typed] = find("#missing").hidden ? onView(page, "#author h2")[0] : "nobody";
    }
    return shown;
  },

  async visitor(page, find) {
    const table = find(".statement table");
    table.scrollLeft = table.scrollWidth;
    const lastCell = find(".statement td:last-child").getBoundingClientRect();
    return {
      challenges: onView(page, "nav a"),
      strays: onView(page, "#strays summary code"),
      languages: find("#languages").textContent,
      rules: onView(page, ".task dd"),
      examples: onView(page, ".examples td"),
      tableScrolls: table.scrollLeft > 0 && lastCell.right <= page.documentElement.clientWidth,
      fits: fits(page),
    };
  },

  // Presses each entry's Copy buttons, with a list in the clipboard's place.
  async copy(page) {
    /** @type {Record<string, string[]>} */
    const copied = {};
    for (const entry of page.querySelectorAll(".entry")) {
      const texts = (copied[entry.id] = /** @type {string[]} */ ([]));
      const clipboard = { writeText: (/** @type {string} */ text) => texts.push(text) };
      Object.defineProperty(page.defaultView?.navigator, "clipboard", { value: clipboard, configurable: true });
      entry.querySelectorAll("button").forEach((button) => button.click());
    }
    return copied;
  },

  async deadline() {
    const stories = [];
    for (const address of ["page.html?#rev/bo.py", "next.html#rev/bo.py"]) {
      const section = (await visit(address)).getElementById("challenge-rev");
      const [state, text] = [section?.querySelector(".state")?.textContent, section?.innerText ?? ""];
      stories.push({ state, saysUntil: text.includes("hidden until"), saysNextBuild: text.includes("next build") });
    }
    return stories;
  },

  async chart(page, find) {
    const room = find("section.challenge").getBoundingClientRect();
    const isInside = (/** @type {DOMRect} */ box) => box.width > 0 && box.left >= room.left && box.right <= room.right;
    return [...page.querySelectorAll(".chart text")].filter((it) => isInside(it.getBoundingClientRect())).map((it) => it.textContent);
  },

  async fault(page, find) {
    const entry = find('[id="my-desert/bo.py"]');
    entry.setAttribute("open", "");
    await wait(100);
    const text = (/** @type {string} */ selector) => [...entry.querySelectorAll(selector)].map((it) => it.textContent?.trim());
    const seen = { cases: text(".case h4 b"), atFault: text("output") };
    const play = /** @type {HTMLElement} */ (entry.querySelector(".play"));
    play.click();
    entry.removeAttribute("open");
    await wait(10000);
    return { ...seen, afterClosing: [...text(".play"), ...text("output")] };
  },

  async look(page, find) {
    const link = find(".challenge .ranks a");
    link.click();
    await wait(100);
    const linkOpens = find(`[id="${link.getAttribute("href")?.slice(1)}"]`).hasAttribute("open");
    for (const details of page.querySelectorAll("details")) details.open = true;
    await wait(100);
    /** @param {string} selector */
    const drawn = (selector) => (page.querySelector(selector)?.getBoundingClientRect().width ?? 0) > 0;
    const red = Number(getComputedStyle(page.body).backgroundColor.match(/\d+/)?.[0]);
    return {
      dark: red < 128,
      fits: fits(page),
      linkOpens,
      scripts: page.scripts.length,
      marked: drawn(".board .marked rect"),
      walk: drawn(".walk"),
      diff: drawn(".diff mark"),
    };
  },
};

addEventListener("load", async () => {
  const frame = document.getElementsByTagName("iframe")[0];
  const page = /** @type {Document} */ (frame.contentDocument);
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (page.querySelector(selector));
  const seen = await scenarios[frame.name](page, find).catch(String);
  document.body.textContent = `SEEN${JSON.stringify(seen)}SEEN`;
});
