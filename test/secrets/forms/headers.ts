import { base64Of, type Values } from "../values.js";
import type { Row } from "./row.js";

export function headers(v: Values): Row[] {
  // biome-ignore format: one form a line
  return [
    ["bearer in curl", v.alnum(48), (s) => `curl https://api.corp.internal/v1/me -H "Authorization: Bearer ${s}"`],
    ["bearer JWT in verbose output", v.jwt({ role: "admin" }, "RS256"), (s) => `> GET /v2/orders HTTP/2\n> authorization: Bearer ${s}\n> accept: */*`],
    ["basic authorization", base64Of(`jenkins:${v.chosen()}`), (s) => `Authorization: Basic ${s}`],
    ["token scheme", v.hex(40), (s) => `headers = {"Authorization": "Token ${s}"}`],
    ["authorization with no scheme", v.hex(32), (s) => `fetch(url, { headers: { Authorization: '${s}' } })`],
    ["ApiKey scheme", base64Of(`${v.base64url(20)}:${v.base64url(22)}`), (s) => `curl -H 'Authorization: ApiKey ${s}' "$ES_URL/_search"`],
    ["Okta scheme", `00${v.base64url(40)}`, (s) => `Authorization: SSWS ${s}`],
    ["proxy authorization", base64Of(`lina:${v.simple()}`), (s) => `CONNECT git.corp.internal:443 HTTP/1.1\r\nProxy-Authorization: Basic ${s}\r\n`],
    ["API key header", v.alnum(40), (s) => `curl --header 'x-api-key: ${s}' https://gw.corp.internal/quotes`],
    ["private token header", v.base64url(20), (s) => `curl -H "PRIVATE-TOKEN: ${s}" https://git.corp.internal/api/v4/projects`],
    ["subscription key header", v.hex(32), (s) => `Ocp-Apim-Subscription-Key: ${s}\nOcp-Apim-Subscription-Region: eastasia`],
    ["header in a hashtable", v.uuid(), (s) => `Invoke-RestMethod -Uri $uri -Headers @{ "X-Auth-Token" = "${s}" }`],
    ["header set by a call", v.base64url(43), (s) => `req.Header.Set("Authorization", "Bearer ${s}")`],
    ["scheme as an argument", v.alnum(48), (s) => `http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", "${s}");`],
    ["bearer by concatenation", v.alnum(40), (s) => `.addHeader("Authorization", "Bearer " + "${s}")`],
    ["nginx header", v.hex(48), (s) => `proxy_set_header X-Api-Key "${s}";`],
    ["header in a HAR file", v.alnum(40), (s) => `{\n  "name": "x-access-token",\n  "value": "${s}"\n}`],
    ["session among cookies", v.lower(32), (s) => `Cookie: lang=zh-CN; sessionid=${s}; theme=dark`],
    ["Set-Cookie", v.hex(32).toUpperCase(), (s) => `< Set-Cookie: JSESSIONID=${s}; Path=/; HttpOnly`],
    ["curl cookie option", v.lower(26), (s) => `curl -b 'PHPSESSID=${s}' https://oa.corp.internal/index.php`],
    ["signed Express cookie", `s%3A${v.base64url(32)}.${encodeURIComponent(v.base64(43))}`, (s) => `set-cookie: connect.sid=${s}; Path=/; HttpOnly`],
    ["cookie jar file", v.hex(32), (s) => `#HttpOnly_git.corp.internal\tFALSE\t/\tTRUE\t0\t_gitlab_session\t${s}`],
    ["Bilibili cookie", `${v.hex(8)}%2C17${v.digits(8)}%2C${v.hex(5)}%2A${v.digits(2)}${v.base64url(96)}`, (s) => `cookies = {"SESSDATA": "${s}"}`],
  ];
}
