import { homedir } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { runPeer } from "./peer.js";
import { pythonWith } from "./python.js";

test("a peer's only network is a working loopback", () => {
  const links = JSON.parse(runPeer(["ip", "-json", "link", "show", "up"]));
  expect(links.map((link: { ifname: string }) => link.ifname)).toEqual(["lo"]);
});

test("a peer has an empty home, and only the variables that it is given", () => {
  vi.stubEnv("USERS_SETTING", "private");
  onTestFinished(() => void vi.unstubAllEnvs());
  const script = 'ls -A "$HOME"; echo "$USERS_SETTING,$GIVEN,$DO_NOT_TRACK"';
  expect(runPeer(["sh", "-c", script], { env: { GIVEN: "yes" } })).toBe(",yes,1\n");
  expect(runPeer(["printenv", "HOME"]).trim()).not.toBe(homedir());
});

test("a peer's failure is thrown with what it said", () => {
  expect(() => runPeer(["sh", "-c", "cat >&2; exit 4"], { input: "broken" })).toThrow("(exit 4)\nbroken");
});

test("an environment has the Python that was asked for, and is made once", () => {
  const python = pythonWith("uv", { version: "3.12" });
  expect(runPeer([python, "-c", "import sys, uv; print(sys.version_info[:2])"])).toBe("(3, 12)\n");
  expect(pythonWith("uv", { version: "3.12" })).toBe(python);
  expect(() => pythonWith("uv", { version: "3.99" })).toThrow("Python 3.99 was not found");
});
