// Three browser engines behind one small interface. Playwright works only with its own builds of Firefox and WebKit.
// So Puppeteer drives Debian's Firefox, through WebDriver BiDi, and Selenium its WebKit, through WebDriver.
//
// A driver has `visit(url)`, `evaluate(function, ...args)`, `click(x, y)`, `type(text)`, `press(modifier, key)`,
// `screenshot()` and `close()`. Clicks and keys are the browser's own, and not events made by a script.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { chromium } from "./chromium";
import { need } from "./site";

function program(names, debianPackage) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = paths.find((path) => existsSync(path));
  need(path, `${names[0]} is missing; get it with: apt-get install ${debianPackage}`);
  return path;
}

/** The text of a call, which each protocol can evaluate. */
const call = (work, args) => `(${work})(...${JSON.stringify(args)})`;

/** Makes a driver of a page of Playwright's or of Puppeteer's, which have these methods in common. */
function inPage(browser, page) {
  return {
    visit: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (work, ...args) => page.evaluate(call(work, args)),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    async press(modifier, key) {
      await page.keyboard.down(modifier);
      await page.keyboard.press(key);
      await page.keyboard.up(modifier);
    },
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function startChromium(playwright) {
  need(chromium.executablePath, "Chromium is missing; get it with: apt-get install chromium, or set CHROMIUM");
  const browser = await playwright.chromium.launch(chromium);
  return inPage(browser, await browser.newPage());
}

/** Puppeteer turns off updates and telemetry. These turn off the rest, and without DNS nothing else can call out. */
const quietFirefox = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
};

async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: program(["firefox-esr", "firefox"], "firefox-esr"),
    defaultViewport: null,
    timeout: 120_000,
    extraPrefsFirefox: quietFirefox,
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" }, // Lets the preference for settings take effect.
  });
  const [page] = await browser.pages();
  return inPage(browser, page);
}

/** WebKitGTK has no headless mode, so it gets a display of its own. It makes no requests by itself. */
async function startWebKit() {
  const driverPath = program(["WebKitWebDriver"], "webkit2gtk-driver");
  const xvfb = spawn(program(["Xvfb"], "xvfb"), ["-displayfd", "1", "-nolisten", "tcp"]);
  const [display] = await once(xvfb.stdout, "data");

  const home = mkdtempSync(join(tmpdir(), "heddle-webkit-"));
  const port = await findFreePort("127.0.0.1");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${String(display).trim()}`,
    // It is to draw without a GPU, and to look for no desktop around it.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
  };
  const server = spawn(driverPath, ["--host=127.0.0.1", `--port=${port}`], { env, stdio: "ignore" });
  function stop() {
    server.kill();
    xvfb.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, 60_000);
    // The window keeps its first size: without a window manager, a request for another may never be answered.
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), { timeouts: { script: 120_000 } });
    await driver.getSession();
    return inSelenium(driver, stop);
  } catch (error) {
    stop();
    throw error;
  }
}

function inSelenium(driver, stop) {
  const keys = { Control: Key.CONTROL, Enter: Key.RETURN };
  return {
    visit: (url) => driver.get(url),
    evaluate: (work, ...args) => driver.executeScript(`return ${call(work, args)}`),
    click: (x, y) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    type: (text) => driver.actions().sendKeys(text).perform(),
    press(modifier, key) {
      const held = driver.actions().keyDown(keys[modifier]);
      return held
        .sendKeys(keys[key] ?? key)
        .keyUp(keys[modifier])
        .perform();
    },
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    close: () => driver.quit().finally(stop),
  };
}

export const engines = { Chromium: startChromium, Firefox: startFirefox, WebKit: startWebKit };
