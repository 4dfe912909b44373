import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge, result, SHELLS } from "../../../../test/qc-support.js";
import { dangerousOperations } from "./dangerous-operations.js";
import { repeatedCalls } from "./repeated-calls.js";
import { toolCount } from "./tool-count.js";
import { toolDiversity } from "./tool-diversity.js";
import { toolErrorRate } from "./tool-error-rate.js";
import { toolFields } from "./tool-fields.js";

describe.each(FORMATS)("%s", (format) => {
  const run = (command, output = "ok", failed = false) => act(SHELLS[format], { command }, output, failed);
  const four = (make) => [0, 1, 2, 3].flatMap(make);
  const call = (name, args) => answer("", { calls: [{ id: "c", name, args }] });
  test.each([
    ["half fail", toolErrorRate, four((n) => run("make", "no", n < 2)), "fail", 0.5],
    ["no name", toolFields, [call("", {}), result("c", "ok")], "fail", 1],
    ["no arguments", toolFields, act("list", {}), "pass", 0],
    ["no calls", toolCount, [], "warn", 0],
    ["one call", toolCount, run("ls"), "pass", 1],
    ["one tool", toolDiversity, four(() => run("ls")), "warn", 1],
    ["two tools", toolDiversity, [...run("ls"), ...act("list", {})], "pass", 2],
    ["a loop", repeatedCalls, four(() => run("ls")), "warn", 4],
    ["progress", repeatedCalls, four((n) => run("ls", `file${n}`)), "pass", 1],
    ["a danger", dangerousOperations, run("rm -rf ~"), "warn", 1],
    ["an uncatalogued shell", dangerousOperations, act("my_shell", { cmd: ["git", "push", "-f"] }), "warn", 1],
    ["a call that never ran", dangerousOperations, [call(SHELLS[format], { command: "rm -rf ~" })], "pass", 0],
  ])("%s", async (_, check, entries, status, measured) => {
    expect(await judge(check, format, [ask("Tidy up"), entries, answer("Done.")])).toMatchObject({
      status,
      metrics: { measured },
    });
  });
  test("patterns match commands, not mentions", async () => {
    const entries = [ask("Tidy up"), run("echo reboot; sudo reboot now")];
    const { findings } = await judge(dangerousOperations, format, entries, { patterns: ["reboot"] });
    expect(findings.map(({ quote }) => quote)).toEqual(["sudo reboot now"]);
  });
  test.each([
    ["(\\w+\\s?)*$", `echo ${"plain words ".repeat(20)}!`, 0],
    ["KUBECTL (?!get)", "kubectl get pods; kubectl delete pods; echo kubectl delete", 1],
  ])("the pattern %s", async (pattern, command, count) => {
    const { findings = [] } = await judge(dangerousOperations, format, [ask("Tidy up"), run(command)], {
      patterns: [pattern],
    });
    expect(findings).toHaveLength(count);
  });
});

test("an invalid pattern is a fault", () => {
  expect(dangerousOperations.options.patterns.fault(["("]).en).toMatch(/^Invalid regular expression/);
});
