export const apiVersion = 1;

/** @type {import("trajkit").Plugin} */
export default ({ input, json, part, fate, option, quality }) => ({
  sources: [{
    id: "acme",
    name: "Acme agent",
    faces: [{
      id: "log",
      title: "a run log",
      signals: [
        { id: "version", weight: 3, origin: "`acme`, 2.1", test: ({ records }) => records[0]?.acme !== undefined },
        { id: "ask", weight: 2, origin: "`kind: ask`, 2.1", test: ({ records }) => records.some((r) => r.kind === "ask") },
      ],
      capabilities: { prompts: true, results: true, callIds: true, usagePerReply: false, reasoning: false, signatures: false },
      *read(file, context) {
        const session = context.session({ file: file.label, line: 1 });
        session.read(input.recordsOf(file), (record, loc) => {
          if (record.kind === "start") session.id = json.asName(record.run);
          else if (record.kind === "ask") session.main.prompt({ loc }, [part.text(record.text)]);
          else if (record.kind === "act") {
            const call = record.tool ? part.call(record.id, record.tool, record.input) : undefined;
            session.main.reply({ loc }, { parts: [part.text(record.text), call] });
          } else if (record.kind === "done") {
            const isError = record.ok === false;
            session.main.result({ loc }, { callId: record.id, content: json.asString(record.output), isError });
          } else return record.kind === "ping" ? fate.noise("ping") : fate.unknown(record.kind);
          return fate.MAPPED;
        });
        yield session;
      },
    }],
  }],

  rules: [{
    id: "ACME1",
    findingType: "untested_deploy",
    title: "Deploy without a test",
    explanation: "A deploy must come after a test that passed.",
    tiers: ["hard_defect"],
    check({ calls, capabilities }, context) {
      if (!capabilities.results) return context.suppress("not_recorded", "the log keeps no results");
      let tested = false;
      for (const call of calls) {
        if (call.tool.name === "test") tested = call.result !== undefined && !call.result.part.isError;
        if (call.tool.name === "deploy" && !tested)
          context.report({ tier: "hard_defect", summary: "deploy ran with no passing test before it", steps: [call] });
      }
    },
  }],

  checks: [{
    id: "acme-task-length",
    group: "content",
    severity: "fatal",
    title: { en: "Task length", zh: "任务长度" },
    about: { en: "The first prompt is shorter than `minLength`.", zh: "首条提问短于 `minLength`。" },
    options: { minLength: option.count({ en: "Fewest characters", zh: "最少字符数" }, 10, 20, 80) },
    judge({ main }, options) {
      const task = main.messages.find(({ author }) => author === "human");
      if (!task) return { skip: { en: "There is no prompt.", zh: "没有提问。" } };
      const [measured, min] = [quality.textOf(task).length, Number(options.minLength)];
      const message = { en: "The task is too short.", zh: "任务描述过短。" };
      return { metrics: { measured, min }, findings: measured < min ? [{ message, ...quality.at(task) }] : [] };
    },
  }],
});
