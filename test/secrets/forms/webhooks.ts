import { base64urlOf, type Values } from "../values.js";
import type { Row } from "./row.js";

export function webhooks(v: Values): Row[] {
  // biome-ignore format: one form a line
  return [
    ["Slack webhook", v.alnum(24), (s) => `curl -d '{"text":"deployed"}' https://hooks.slack.com/services/T0${v.upper(9)}/B0${v.upper(9)}/${s}`],
    ["Slack workflow trigger", v.hex(32), (s) => `Post to https://hooks.slack.com/triggers/T0${v.upper(9)}/${v.digits(13)}/${s} when it ends.`],
    ["Slack bot", v.alnum(24), (s) => `client = WebClient("xoxb-${v.digits(13)}-${v.digits(13)}-${s}")`],
    ["Slack user", v.hex(32), (s) => `try xoxp-${v.digits(12)}-${v.digits(12)}-${v.digits(13)}-${s} instead`],
    ["Slack app", v.hex(64), (s) => `SocketModeHandler(app, "xapp-1-A0${v.upper(9)}-${v.digits(13)}-${s}").start()`],
    ["Discord webhook", v.base64url(68), (s) => `notify: https://discord.com/api/webhooks/${v.digits(19)}/${s}`],
    ["Discord bot", v.base64url(38), (s) => `bot.run("${base64urlOf(`1${v.digits(18)}`)}.G${v.base64url(5)}.${s}")`],
    ["Telegram URL", `AA${v.base64url(33)}`, (s) => `curl -s https://api.telegram.org/bot${v.digits(10)}:${s}/getUpdates`],
    ["Telegram bare", `AA${v.base64url(33)}`, (s) => `机器人建好了，${v.digits(10)}:${s}，帮我接上`],
    ["Teams webhook", v.hex(32), (s) => `https://corp.webhook.office.com/webhookb2/${v.uuid()}@${v.uuid()}/IncomingWebhook/${s}/${v.uuid()}`],
    ["Power Automate trigger", v.base64url(43), (s) => `https://prod-12.westus.logic.azure.com/workflows/${v.hex(32)}/triggers/manual/paths/invoke?api-version=2016-06-01&sv=1.0&sig=${s}`],
    ["Google Chat webhook", v.base64url(43), (s) => `https://chat.googleapis.com/v1/spaces/AAAA${v.alnum(7)}/messages?key=$CHAT_KEY&token=${s}%3D`],
    ["DingTalk robot", v.hex(64), (s) => `告警发到 https://oapi.dingtalk.com/robot/send?access_token=${s}`],
    ["DingTalk signing", `SEC${v.hex(64)}`, (s) => `钉钉机器人选了加签：${s}`],
    ["Feishu robot", v.uuid(), (s) => `requests.post("https://open.feishu.cn/open-apis/bot/v2/hook/${s}", json=card)`],
    ["Lark robot", v.uuid(), (s) => `url: https://open.larksuite.com/open-apis/bot/v2/hook/${s}`],
    ["WeCom robot", v.uuid(), (s) => `群机器人地址https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=${s}，每天九点推送`],
    ["ServerChan", `SCT${v.digits(6)}T${v.alnum(24)}`, (s) => `curl "https://sctapi.ftqq.com/${s}.send?title=done"`],
    ["PushPlus", v.hex(32), (s) => `http://www.pushplus.plus/send?token=${s}&title=签到成功`],
    ["Bark", v.alnum(22), (s) => `curl https://api.day.app/${s}/训练完成`],
    ["WxPusher", `AT_${v.alnum(32)}`, (s) => `{"appToken":"${s}","content":"库存不足","contentType":1}`],
    ["IFTTT", v.base64url(43), (s) => `https://maker.ifttt.com/trigger/door_open/with/key/${s}`],
    ["Mattermost webhook", v.lower(26), (s) => `MATTERMOST_WEBHOOK=https://chat.corp.internal/hooks/${s}`],
  ];
}
