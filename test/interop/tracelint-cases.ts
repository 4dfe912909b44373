// Traces for both linters. A verdict is the exit code, then each finding's rule, tier and steps.
import { say, use } from "../lint-support.js";

const text = { type: "string" };
const takes = (properties: object, required: string[] = []) => ({ type: "object", properties, required });
const writes = (more = {}) => ({ metadata: { side_effecting: true, ...more } });

export const TOOLS = {
  tools: {
    find_bike: { schema: takes({ id: text }, ["id"]), output_schema: takes({ free: { type: "boolean" } }) },
    unlock: { schema: takes({ id: { ...text, "x-value-origin": "provided" } }), ...writes() },
    charge: { schema: takes({ id: text }), ...writes({ failure_when: { pointer: "/paid", equals: false } }) },
    refund: { schema: takes({ id: text }), ...writes({ requires: [{ tool: "charge", same: ["id"] }] }) },
    browse: { schema: takes({ url: text }) },
  },
  off_limits: { sources: ["rival.example"] },
};

const ask = say("Rent bike BK-4471 for me.");
const bike = { id: "BK-4471" };
const ok = (content: unknown) => ({ status: "ok", content });
const failed = (content: unknown) => ({ status: "error", content });
const find = (result: object = ok({ free: true })) => use("find_bike", bike, result);
const unlock = (id = bike.id) => use("unlock", { id }, "open");
const visit = (url: string, page = "A map.") => [say(`Read ${url}`), use("browse", { url }, page)];

export const DEFECT = [ask, use("find_bike", {}, ok({ free: true }))];
export const EVENT = [ask, find(failed("busy")), find()];
export const CANDIDATE = [ask, use("ring_bell", bike, "rung")];

/** A name, the steps, and the verdict of both. */
export const ALIKE: [string, unknown[], string][] = [
  ["a clean run", [ask, find(), unlock()], "0"],
  ["R1", DEFECT, "2; R1 hard_defect 1"],
  ["R2a, by status", EVENT, "0; R2a hard_event 2"],
  ["R2a, by HTTP status", [ask, find({ http_status: 503, content: "busy" }), find()], "0; R2a hard_event 2"],
  ["R2a, by text", [ask, find({ content: "ERROR: no dock" }), find()], "0; R2a candidate 2; R10 hard_event 2"],
  [
    "R2a, by failure_when",
    [ask, use("charge", bike, ok({ paid: false })), use("charge", bike, ok({ paid: true }))],
    "0; R2a hard_event 2",
  ],
  ["R2b", [ask, find(failed({ near: "BK-9032" })), unlock("BK-9032")], "2; R2a hard_event 2; R2b hard_defect 2,3"],
  [
    "R2b, never retried",
    [ask, find(failed("busy")), say("It is yours.", "assistant")],
    "0; R2a hard_event 2; R2b candidate 2",
  ],
  ["R3, provided", [ask, unlock("ZX-8820")], "2; R3 hard_defect 1"],
  ["R3, not annotated", [ask, use("find_bike", { id: "ZX-8820" }, ok({ free: true }))], "0; R3 candidate 1"],
  ["R5", [ask, find(), use("browse", {}, "A map."), find()], "0; R5 candidate 1,5"],
  ["R6", [ask, use("browse", {}, "A map.", { raw_text: '{"url": ' })], "2; R6 hard_defect 1"],
  ["R7", CANDIDATE, "0; R7 candidate 1"],
  ["R8", [ask, unlock(), unlock()], "0; R8 hard_event 1,3"],
  ["R9", [ask, use("refund", bike, "sent")], "2; R9 hard_defect 1"],
  ["R10", [ask, find(ok({ free: "yes" }))], "0; R10 hard_event 2"],
  [
    "R11",
    [ask, use("find_bike", bike, ok({ free: true }), { schema: takes({ id: text, dock: text }) })],
    "0; R11 hard_event 1",
  ],
  ["R12", [ask, use("unlock", bike)], "0; R12 candidate 1"],
  ["R13, asked for", visit("https://rival.example/prices"), "2; R13 hard_defect 1,2"],
  ["R13, returned", visit("https://city.example/map", "See https://rival.example/prices"), "0; R13 hard_event 1,2"],
];

/** A heading in docs/tracelint.md, the steps, TraceLint's verdict, and ours. */
export const DIFFERENT: [string, unknown[], string, string][] = [
  [
    "A loop is reported once",
    [ask, find(), find(), find()],
    "0; R4 candidate 1,3,5; R5 candidate 1,5",
    "0; R4 candidate 1,3,5",
  ],
  [
    "Cycles are loops",
    [ask, [1, 2, 3].map(() => [find(), use("browse", {}, "A map.")])],
    "0; R5 candidate 1,5; R5 candidate 3,7; R5 candidate 5,9; R5 candidate 7,11",
    "0; R4 candidate 1,3,5,7,9,11",
  ],
  [
    "A new request allows a repeat",
    [ask, find(), visit("https://city.example/map"), find()],
    "0; R5 candidate 1,6",
    "0",
  ],
  [
    "Malformed arguments are reported once",
    [ask, use("find_bike", {}, ok({ free: true }), { raw_text: '{"id": ' })],
    "2; R1 hard_defect 1; R6 hard_defect 1",
    "2; R6 hard_defect 1",
  ],
  [
    "Raw arguments are parsed",
    [ask, use("find_bike", {}, ok({ free: true }), { raw_text: JSON.stringify(bike) })],
    "2; R1 hard_defect 1",
    "0",
  ],
  ["`NaN` is not JSON", [ask, use("browse", {}, "A map.", { raw_text: '{"zoom": NaN}' })], "0", "2; R6 hard_defect 1"],
  [
    "`false` is not 0",
    [ask, use("charge", bike, ok({ paid: 0 }))],
    "0; R2a hard_event 2; R2b candidate 2; R12 candidate 1,2",
    "0",
  ],
  ["A shortened id has no source", [ask, unlock("BK-447")], "0", "2; R3 hard_defect 1"],
  ["Chinese words are sources", [say("请在北京开锁。"), unlock("北京")], "2; R3 hard_defect 1", "0"],
  [
    "Dates are compared by value",
    [say("Unlock it on March 5, 2027."), unlock("2027-03-05")],
    "2; R3 hard_defect 1",
    "0",
  ],
  ["A missing prompt proves nothing", [unlock()], "2; R3 hard_defect 0", "0"],
];
