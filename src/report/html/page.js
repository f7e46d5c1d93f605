// Follows links to entries and authors, finds an author, copies code, and counts down to deadlines.
// It comes after replay.js, in one script.
// @ts-check

/** The most authors that a search offers. */
const MATCHES = 30;

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector), (it) => /** @type {HTMLElement} */ (it));

/** @type {(selector: string, within: ParentNode) => string} */
const textOf = (selector, within) => within.querySelector(selector)?.textContent ?? "";

const [authorView, missing, search] = ["#author", "#missing", "search"].map((selector) => all(selector)[0]);

/** Each author's name by their anchor, such as `@ada`. */
const authors = new Map(all("[data-author]").map((it) => [it.dataset.author ?? "", textOf(".by, th > :first-child", it)]));

/** @type {(text: string) => string} */
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");

/**
 * The authors whose names hold what was typed, the closest first. Letter case, accents and a
 * leading `@` do not count. Those with a `distance` of 1 or less have just that name.
 * @param {string} typed
 */
function authorsLike(typed) {
  const exact = typed.trim().replace(/^@/, "").normalize().toLowerCase();
  const loose = withoutAccents(exact);
  const scored = Array.from(authors, ([key, name]) => {
    const lower = name.normalize().toLowerCase();
    const plain = withoutAccents(lower);
    const isSame = lower.localeCompare(exact, "en", { sensitivity: "base" }) === 0;
    return { key, name, distance: [lower === exact, isSame, plain.startsWith(loose), plain.includes(loose)].indexOf(true) };
  });
  const found = scored.filter((it) => exact && it.distance >= 0);
  return found.sort((a, b) => a.distance - b.distance || a.name.localeCompare(b.name, "en", { numeric: true }));
}

/**
 * Shows one author's ranks and entries, which are gathered from the rest of the page.
 * @param {string} key
 */
function showAuthor(key) {
  const own = `[data-author="${key}"]`;
  /** @param {Element} row */
  const place = (row) => `${textOf(".rank", row)} of ${row.parentElement?.childElementCount}`;
  authorView.replaceChildren();
  add(authorView, "h2", {}, authors.get(key));
  for (const row of all(`#overall ${own}`)) {
    add(authorView, "p", {}, `Rank ${place(row)} overall, with ${textOf(".points", row)} points.`);
  }
  const table = add(authorView, "table");
  const head = add(add(table, "thead"), "tr");
  for (const name of ["Challenge", "Rank", "Entries"]) add(head, "th", {}, name);
  const body = add(table, "tbody");
  for (const section of all(".challenge, #strays").filter((it) => it.querySelector(own))) {
    const row = add(body, "tr");
    add(add(row, "th"), "a", { href: `#${section.id}` }, textOf("h2 a", section));
    add(row, "td", {}, all(`tr${own}`, section).map(place).join() || "none");
    const cell = add(row, "td");
    for (const entry of all(`.entry${own}`, section)) {
      const line = add(cell, "p");
      line.append(all(".verdict", entry)[0].cloneNode(true), " ");
      add(line, "a", { href: `#${entry.id}` }, textOf("summary code", entry));
      add(line, "span", { class: "quiet" }, ` ${textOf(".size", entry)}`);
    }
  }
  authorView.hidden = false;
  all("tr.own").forEach((row) => row.classList.remove("own"));
  all(`tr${own}`).forEach((row) => row.classList.add("own"));
}

/** Goes to what the address names, opening whatever hides it. */
function follow() {
  const name = new URLSearchParams(`name=${location.hash.slice(1)}`).get("name") ?? "";
  const named = name.startsWith("@") ? authorsLike(name).find((it) => it.distance <= 1) : undefined;
  const author = authors.has(name) ? name : named?.key;
  if (author) showAuthor(author);
  const target = author ? authorView : document.getElementById(name);
  missing.hidden = !name || target !== null;
  for (let around = target; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
  if (name) (target ?? missing).scrollIntoView();
}

/** @param {string} typed */
function find(typed) {
  const list = all("ul", search)[0];
  list.replaceChildren();
  authorView.hidden = true;
  if (!typed.trim()) return;
  const found = authorsLike(typed);
  for (const { key, name } of found.slice(0, MATCHES)) add(add(list, "li"), "a", { href: `#${key}` }, name);
  if (found.length > MATCHES) add(list, "li", { class: "quiet" }, `${found.length - MATCHES} more`);
  if (!found.length) add(list, "li", { class: "quiet" }, "No author has such a name.");
  if (found.length === 1 || found[0]?.distance <= 1) showAuthor(found[0].key);
}

/**
 * Copies a command, or the bytes of the download beside a button, since the code on view may be cut.
 * @param {Element} button
 */
async function copy(button) {
  const base64 = button.nextElementSibling?.getAttribute("href")?.split(",")[1] ?? "";
  const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
  const command = button.closest(".code")?.querySelector(".command")?.textContent;
  try {
    await navigator.clipboard.writeText(command ?? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
    button.textContent = "Copied";
  } catch {
    button.textContent = "Cannot copy";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

/** A page is read long after it is built, so the reader's clock says whether a challenge is open. */
function countDown() {
  for (const facts of all(".facts:has(time)")) {
    const time = all("time", facts)[0];
    const minutes = (Date.parse(time.getAttribute("datetime") ?? "") - Date.now()) / 60000;
    const state = set(all(".state", facts)[0], { class: `state verdict ${minutes < 0 ? "quiet" : "good"}` });
    state.textContent = minutes < 0 ? "Closed" : "Open";
    /** @type {[number, Intl.RelativeTimeFormatUnit]} */
    const [count, unit] = minutes > 2880 ? [minutes / 1440, "day"] : minutes > 120 ? [minutes / 60, "hour"] : [minutes, "minute"];
    if (minutes >= 0) time.after(`, ${new Intl.RelativeTimeFormat("en").format(Math.floor(count), unit)}`);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.matches(".copy")) copy(target);
  // A link to the present address changes nothing, so no event would follow it.
  if (target.closest("a")?.getAttribute("href") === location.hash) follow();
  // The address always names the entry that was opened last.
  const entry = target.closest(".entry > summary")?.parentElement;
  if (!(entry instanceof HTMLDetailsElement)) return;
  if (!entry.open) history.replaceState(null, "", `#${entry.id}`);
  else if (location.hash === `#${entry.id}`) history.replaceState(null, "", location.href.split("#")[0]);
});
search.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && find(target.value));
search.addEventListener("keydown", ({ key }) => key === "Enter" && all("a", search)[0]?.click());
search.hidden = authors.size < 2;
addEventListener("hashchange", follow);
document.documentElement.classList.add("scripted");
countDown();
buildPlayers(document);
follow();
