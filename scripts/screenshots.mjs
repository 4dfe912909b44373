// Makes the README's pictures in docs/images/ from the samples. It needs Chromium, and a font for Chinese.
import { launchChromium, startServer } from "./browser.mjs";

const PICTURES = [
  { view: "transcript", path: "samples/claude-code/session", locale: "en-GB", height: 1080 },
  { view: "quality", path: "samples/quality", locale: "zh-CN", height: 930 },
];

const browser = await launchChromium();
const server = await startServer(["--show-content"]);
try {
  for (const { view, path, locale, height } of PICTURES) {
    const viewport = { width: 1360, height };
    const page = await browser.newPage({ locale, viewport, deviceScaleFactor: 1.5, timezoneId: "UTC" });
    await page.goto(server.url);
    // An upload keeps the checkout's own path out of the picture.
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.locator(".drop button").last().click(),
    ]);
    await chooser.setFiles(path);
    const tab = page.locator(`.job-bar .tabs a[href*="/${view}"]`);
    await tab.click();
    await tab.and(page.locator("[aria-current]")).waitFor();
    await page.locator(".pending").first().waitFor({ state: "detached" });
    await page.screenshot({ path: `docs/images/${view}.png`, animations: "disabled" });
    console.log(`docs/images/${view}.png`);
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
