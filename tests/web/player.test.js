import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  addressOf,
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
import { inScratch, run, source, troupe, write } from "./support.js";

const markup = "<script>window.hacked = 1</script><img src=x onerror=hacked=1>&amp;";
const title = `${markup} "{{saves}}"`;
write({
  "tricky/troupe.toml": `title = '${title}'`,
  "tricky/main.troupe": `
    let text = ${JSON.stringify(markup)}
    character Mara { name: ${JSON.stringify(markup)} }
    screen.title(text, 1)
    Mara "[text] and <b>bold</b>"
    choice "[text]" { option "[text]" { } }
    let name = input("[text]")
    Mara "Hello, [name]."`,
  "coins/main.troupe": `
    let coins = floor(random() * 1000)
    "One."
    "Two."
    choice { option "Pay" { coins -= 1 } option "Run" { } }
    "You have [coins]."`,
});
troupe("export", "web", "tricky", "-o", "tricky-site");
troupe("export", "web", "coins", "-o", "coins.zip");
run("python3", "-m", "zipfile", "-e", "coins.zip", "coins-site");

test("markup in a title, a name, a line, a choice and typed text shows as text", () =>
  visit("tricky-site/", desktop, async (page) => {
    await holdClock(page);
    assert.equal(await page.title(), title);
    await buttonCalled(page, "Play").waitFor();
    assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), title);
    await buttonCalled(page, "Play").click();
    await hurryTo(lineSaying(page, `${markup} and bold`));
    assert.equal(await page.locator(".line .speaker").textContent(), markup);
    assert.equal(await page.locator(".line p b").textContent(), "bold");
    assert.deepEqual(await page.getByRole("log").locator("p").allTextContents(), [
      markup,
      `${markup}: ${markup} and bold`,
    ]);
    await shoot(page, "markup");
    await hurryTo(buttonCalled(page, markup));
    await buttonCalled(page, markup).click();
    await page.getByRole("textbox", { name: markup }).waitFor();
    await page.keyboard.type(`${markup}\n`);
    await lineSaying(page, `Hello, ${markup}.`).waitFor();
    await buttonCalled(page, "Menu").click();
    await buttonCalled(page, "History").click();
    assert.equal(await page.locator(".entry", { hasText: markup }).count(), 6);
    assert.equal(await page.locator("body :is(script, img)").count(), 0);
    assert.equal(await page.evaluate(() => "hacked" in window), false);
  }));

test("a native save loads in the browser, and the browser's loads natively", () =>
  visit("coins-site/?seed=1", desktop, async (page) => {
    await holdClock(page);
    const whole = troupe("run", "coins", "--seed", "77", "--choose", "1");
    const lastLine = whole.trim().split("\n").at(-1) ?? "";
    troupe("run", "coins", "--seed", "77", "--until", "0.5", "--save", "native.save");
    write({ "cut.save": fs.readFileSync(inScratch("native.save")).subarray(0, 60) });

    await buttonCalled(page, "Saves and settings").click();
    await page.locator("[type=file]").setInputFiles(inScratch("cut.save"));
    await page
      .getByRole("dialog")
      .getByText(/^cut\.save: /)
      .waitFor();
    await page.locator("[type=file]").setInputFiles(inScratch("native.save"));
    await hurryTo(buttonCalled(page, "Pay"));
    await buttonCalled(page, "Menu").click();
    await buttonCalled(page, "Save Slot 2").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      buttonCalled(page, "Download Slot 2").click(),
    ]);
    await download.saveAs(inScratch("browser.save"));
    await buttonCalled(page, "Close").click();
    await buttonCalled(page, "Pay").click();
    await lineSaying(page, lastLine).waitFor();
    await hurryTo(page.getByRole("heading", { name: "The End" }));
    await shoot(page, "ending");

    const endOf = (/** @type {string[]} */ ...flags) =>
      JSON.parse(
        troupe("run", "coins", "--choose", "1", "--trace", ...flags)
          .trim()
          .split("\n")
          .at(-1) ?? "",
      ).hash;
    assert.equal(await page.evaluate(() => Reflect.get(window, "troupe").engine.hash()), endOf("--seed", "77"));
    assert.equal(endOf("--load", "browser.save"), endOf("--seed", "77"));

    await page.goto(addressOf("tricky-site/"));
    await buttonCalled(page, "Saves and settings").click();
    assert.equal(await buttonCalled(page, /^Load (Slot|Auto)/).count(), 0, "another story's saves are kept apart");
  }));

test("lines can wait for the player, a held key answers nothing, and one can go back", () =>
  visit("coins-site/", phone, async (page) => {
    await buttonCalled(page, "Saves and settings").tap();
    await buttonCalled(page, "Settings").tap();
    await page.getByLabel("Wait for me after each line").check();
    await page.reload();
    await buttonCalled(page, "Play").tap();
    await page.locator(".waiting").waitFor();
    await page.waitForTimeout(300);
    assert.ok(await lineSaying(page, "One.").isVisible());
    for (let repeats = 0; repeats < 6; ++repeats) {
      await page.keyboard.down("Enter");
      await pass(page, 0);
    }
    await page.keyboard.up("Enter");
    assert.ok(await buttonCalled(page, "Pay").isVisible());
    await buttonCalled(page, "Back one line").tap();
    await lineSaying(page, "Two.").waitFor();
    await page.keyboard.press("Space");
    await buttonCalled(page, "Pay").waitFor();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.locator(".answer", { hasText: "Run" }).waitFor();
  }));

test("a browser that keeps nothing still plays, and says that a save will not last", () =>
  visit("coins-site/", desktop, async (page) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("forbidden", "SecurityError");
        },
      }),
    );
    await page.reload();
    await buttonCalled(page, "Play").click();
    await buttonCalled(page, "Menu").click();
    await buttonCalled(page, "Save Slot 1").click();
    await page.getByText("download it before you leave").waitFor();
    await buttonCalled(page, "Download Slot 1").waitFor();
  }));

test("jointed models are drawn, and move", () => {
  troupe("export", "web", source("examples/playroom"), "-o", "playroom");
  return visit("playroom/?seed=1", desktop, async (page) => {
    await holdClock(page);
    await buttonCalled(page, "Play").click();
    const picture = async () => {
      await pass(page, 3000);
      return page.locator(".stage > canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
    };
    assert.notEqual(await picture(), await picture());
    assert.ok((await coloursOnStage(page)) > 500);
    await shoot(page, "playroom");
  });
});

test("a damaged pack is explained on the page", () => {
  fs.cpSync(inScratch("coins-site"), inScratch("damaged"), { recursive: true });
  fs.truncateSync(inScratch("damaged/story/story.troupack"), 100);
  return visit("damaged/", desktop, (page) => page.getByText(/could not be loaded.*pack/).waitFor());
});
