import { expect, test } from "vitest";
import { toEcore } from "./ecore.js";

const ecore = toEcore();
const named = (name) => ecore.split("<eClassifiers ").find((text) => text.split("\n")[0].includes(`name="${name}"`));

test("every type that is named is declared, once", () => {
  const declared = [...ecore.matchAll(/<eClassifiers [^>]*name="(\w+)"/g)].map(([, name]) => name);
  const used = new Set([...ecore.matchAll(/eType="#\/\/(\w+)"/g)].map(([, name]) => name));
  expect(declared.toSorted()).toEqual(["Model", ...used].toSorted());
});

test("an optional feature has no default that claims something", () => {
  expect(named("Usage")).toMatch(/name="inputTokens" [^>]*#\/\/ELongObject" unsettable="true">/);
  expect(named("PartFailure")).toContain('<eLiterals name="absent" value="0"/>');
  expect(named("MessageRole")).toContain('<eLiterals name="system" value="0"/>');
});

test("a reference is typed by its class, and documented", () => {
  expect(named("Part")).toContain('name="call" xsi:type="ecore:EReference" eType="#//Part" unsettable="true">');
  expect(named("Part")).toContain('<details key="documentation" value="The call that this result answers."/>');
});
