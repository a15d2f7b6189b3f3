import assert from "node:assert/strict";
import { test } from "node:test";
import {
  buttonCalled,
  coloursOnStage,
  desktop,
  holdClock,
  hurryTo,
  lineSaying,
  pass,
  phone,
  shoot,
  visit,
} from "./browser.js";
import { troupe } from "./support.js";

/** @import { Page } from "playwright-core" */

troupe("export", "playground", "-o", "playground");

/** @param {Page} page */
const editorOf = (page) => page.getByRole("textbox", { name: /^Script/ });
/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const statusSays = (page, text) => page.locator("#status", { hasText: text }).waitFor();

/** @type {(page: Page, old: string, fresh: string) => Promise<void>} */
async function retype(page, old, fresh) {
  await editorOf(page).evaluate((/** @type {HTMLTextAreaElement} */ area, text) => {
    area.focus();
    area.setSelectionRange(area.value.indexOf(text), area.value.indexOf(text) + text.length);
  }, old);
  await page.keyboard.insertText(fresh);
}

test("an edit takes effect in mid-scene, a mistake is shown, and the link carries the script", () =>
  visit("playground/", { viewport: { width: 1440, height: 760 } }, async (page) => {
    await holdClock(page);
    await page.reload();
    await lineSaying(page, "The tide won't wait").waitFor();
    await pass(page, 700);
    assert.ok((await coloursOnStage(page)) > 500);
    await shoot(page, "playground");
    await hurryTo(buttonCalled(page, "Get in the boat."));
    await retype(page, "Get in the boat.", "Into the boat, Zoë ☕");
    await buttonCalled(page, "Into the boat, Zoë ☕").waitFor();
    assert.equal(
      await page.evaluate(() => Reflect.get(window, "troupe").backlog[1].speaker),
      "Otto",
      "it did not start again",
    );
    assert.ok(
      await editorOf(page).evaluate((area) => area === document.activeElement),
      "the choice left the focus alone",
    );

    await retype(page, "camera.auto()", "camera.atuo()");
    await statusSays(page, /Line 8: .*atuo.*did you mean 'auto'/);
    await shoot(page, "playground-error");
    assert.ok(await buttonCalled(page, "Into the boat, Zoë ☕").isVisible());
    await retype(page, "atuo", "auto");
    await statusSays(page, "Reloaded");

    await buttonCalled(page, "Copy link").click();
    await page.getByText(/link is copied|Copy the link/).waitFor();
    const script = await editorOf(page).inputValue();
    const { hash } = new URL(page.url());
    await visit(`playground/${hash}`, phone, async (friend) => {
      await statusSays(friend, "Playing");
      assert.equal(await editorOf(friend).inputValue(), script);
      await shoot(friend, "playground-phone");
      await friend.evaluate(() => (location.hash = location.hash.slice(0, 40)));
      await statusSays(friend, "cut short or damaged");
    });

    for (const name of ["dock", "lighthouse"]) {
      const before = await editorOf(page).inputValue();
      await page.getByLabel("Open an example").selectOption(name);
      await page.waitForFunction((old) => document.querySelector("textarea")?.value !== old, before);
      await statusSays(page, /^Playing/);
    }
    for (let i = 0; i < 2; ++i) await page.goBack();
    await page.waitForFunction((old) => document.querySelector("textarea")?.value === old, script);
  }));

test("endless loops, endless recursion and endless growth leave the page working", () =>
  visit("playground/", desktop, async (page) => {
    await statusSays(page, "Playing");
    for (const [script, complaint] of /** @type {const} */ ([
      ["let n = 0\nwhile true { n += 1 }", /Line 2: .*endless loop/],
      ['while true { print "again" }', /Line 1: .*endless loop/],
      ["function f(n) { return 1 + f(n + 1) }\nf(0)", /nested more than/],
      ['let s = "ab"\nwhile true { s += s }', /Line 2: .*(heap|memory)/],
      [`let n = ${"(".repeat(5000)}1${")".repeat(5000)}`, /nested/],
    ])) {
      await editorOf(page).fill(script);
      await editorOf(page).press("Control+Enter");
      await statusSays(page, complaint);
    }
    await editorOf(page).fill('"All is well."');
    await lineSaying(page, "All is well.").waitFor();
  }));
