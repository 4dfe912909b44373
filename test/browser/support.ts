// A test fails if its page throws, breaks the content security policy, or asks another origin for anything.
import { rmSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, startServer } from "../../scripts/browser.mjs";
import { settingsFile } from "../../src/server/saved-settings.js";

const servers = new Map<string, { url: string; home: string; stop(): Promise<void> }>();
const faults: string[] = [];
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});
afterEach(() => {
  for (const { home } of servers.values()) rmSync(settingsFile(process.platform, {}, home), { force: true });
  expect(faults.splice(0), "faults of the page").toEqual([]);
});
afterAll(async () => {
  await Promise.all([browser?.close(), ...[...servers.values()].map(({ stop }) => stop())]);
});

export async function serverWith(args: string[]) {
  const key = JSON.stringify(args);
  const server = servers.get(key) ?? (await startServer(args));
  servers.set(key, server);
  return server;
}

interface Options {
  language?: "en" | "zh";
  theme?: "light" | "dark";
  /** Added to `trajkit serve`. Tests that give the same share a server. */
  args?: string[];
}

/** Opens the start page in a fresh profile. Call it inside a test, whose end closes it. */
export async function openPage({ language = "en", theme = "light", args = [] }: Options = {}): Promise<Page> {
  const { url } = await serverWith(args);
  const context = await browser.newContext({
    baseURL: url,
    locale: language === "zh" ? "zh-CN" : "en-GB",
    colorScheme: theme,
    viewport: { width: 1360, height: 850 },
  });
  onTestFinished(() => context.close());
  context.on("weberror", (error) => faults.push(`Error: ${error.error().message}`));
  context.on("request", (request) => {
    const { protocol, origin } = new URL(request.url());
    if (/^https?:$/.test(protocol) && origin !== url) faults.push(`Request to another origin: ${request.url()}`);
  });
  await context.exposeFunction("reportViolation", (what: string) => faults.push(`Policy violation: ${what}`));
  await context.addInitScript(
    'addEventListener("securitypolicyviolation", (e) => reportViolation(e.violatedDirective + " " + e.blockedURI))',
  );
  const page = await context.newPage();
  await page.goto("/");
  await page.locator(".drop").waitFor();
  return page;
}

/** Gives files to the start page's Choose files button, and waits for the results or an error. */
export async function upload(page: Page, paths: string | string[]): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: /^(Choose files|选择文件)$/ }).click(),
  ]);
  await chooser.setFiles(paths);
  await page.locator(".job-bar, [role=alert]").first().waitFor();
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(grave.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}
