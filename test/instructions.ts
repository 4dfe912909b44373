// Seeded instructions: distinct ones that share stock phrases and common words, and templates planted among them.

import { Instructions, toInstruction } from "../src/analysis/qc/batch/instructions.js";
import { templatesOf } from "../src/analysis/qc/batch/templates.js";

const LANGUAGES = {
  en: {
    gap: " ",
    openers: "Please fix the,Can you add a,Write a function that,I need to,Help me,Explain why the,Update the".split(
      ",",
    ),
    common: `the to a and in of that for is it with when file test error so on from not should this user code function
      data new all but page request server list build config value after return database query script log api cache
      login table field report order date image command module type message token version folder client service
      fails slow empty missing wrong remove rename check parse sort export retry load save send show run keep`,
    rare: (pick) => Array.from({ length: 3 }, () => "bcdfglmnprst"[pick(12)] + "aeiou"[pick(5)]).join(""),
  },
  zh: {
    gap: "",
    openers: "请帮我修复,能不能添加一个,写一个函数,我需要,帮我,解释一下为什么,请更新".split(","),
    common: `的 在 把 和 了 是 中 一个 这个 并 时 文件 测试 错误 不 需要 用户 代码 函数 数据 新 所有 但是 页面 请求 服务器 列表
      构建 配置 之后 返回 数据库 查询 脚本 日志 接口 缓存 登录 表格 字段 报告 订单 日期 图片 命令 模块 类型 消息 版本 目录
      客户端 服务 失败 很慢 为空 缺少 删除 重命名 检查 解析 排序 导出 重试 加载 保存 发送 显示 运行 保留`,
    rare: (pick) => String.fromCodePoint(0x4e00 + pick(1500), 0x4e00 + pick(1500)),
  },
};

/** The least and the most words after the opening phrase. */
export const LENGTHS = { short: [6, 14], medium: [15, 60], long: [100, 400] };

export function writer(language: string, length: string, seed = 1) {
  const { gap, openers, common, rare } = LANGUAGES[language];
  const [least, most] = LENGTHS[length];
  let state = seed;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return ((mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))) >>> 0) / 2 ** 32;
  };
  const pick = (count) => Math.floor(random() * count);
  const words = [...common.split(/\s+/), ...Array.from({ length: 5000 }, () => rare(pick))];
  // By Zipf's law, half of all words come from the seventy commonest.
  const word = () => words[Math.floor(words.length ** random()) - 1];
  const sentence = () => [
    openers[pick(openers.length)],
    ...Array.from({ length: least + pick(most - least + 1) }, word),
  ];
  return {
    distinct: () => sentence().join(gap),
    /** A maker of instructions that differ in up to five places, at most one word in five. Each takes one or two words. */
    template() {
      const fixed = sentence();
      const count = 1 + pick(Math.min(5, Math.floor(fixed.length / 5)));
      const slots = new Set(Array.from({ length: count }, () => 1 + pick(fixed.length - 1)));
      const filler = () => (pick(4) === 0 ? rare(pick) + gap + rare(pick) : rare(pick));
      return () => fixed.map((kept, index) => (slots.has(index) ? filler() : kept)).join(gap);
    },
  };
}

/** For each instruction, a number that it shares with those of its template. */
export function templatesAmong(given) {
  const instructions = new Instructions();
  const numbers = given.map((instruction) => instructions.add(instruction));
  const templates = templatesOf(instructions);
  return numbers.map((number) => templates[number]);
}

/** The share of planted repeats that are put with their own template, and of distinct instructions that are put with any other. */
export function accuracy(language: string, length: string, distinct: number, templates: number, seed = 1) {
  const write = writer(language, length, seed);
  const makers = Array.from({ length: templates }, () => write.template());
  const items = Array.from({ length: distinct }, () => ({ text: write.distinct(), template: -1 }));
  for (const [template, make] of makers.entries()) {
    for (let copy = 0; copy < 2 + (template % 4); copy++) items.push({ text: make(), template });
  }
  const instructions = items.map((item) => ({ ...item, ...toInstruction(item.text) }));
  instructions.sort((a, b) => (a.digest < b.digest ? -1 : 1));
  const leaders = templatesAmong(instructions);
  const sizes = new Map();
  for (const leader of leaders) sizes.set(leader, (sizes.get(leader) ?? 0) + 1);
  const seen = new Set();
  let found = 0;
  let flagged = 0;
  for (const [index, { template }] of instructions.entries()) {
    const key = `${template} ${leaders[index]}`;
    if (template < 0) flagged += Number(sizes.get(leaders[index]) > 1);
    else if (seen.has(key)) found++;
    seen.add(key);
  }
  return { found: found / (items.length - distinct - templates), flagged: flagged / distinct };
}
